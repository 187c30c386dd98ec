#pragma once

#include "bake/import/assimp_input.hpp"
#include "bake/import/companions.hpp"
#include "bake/import/mesh.hpp"

struct aiScene;

namespace brickyard {

/// One mesh of all that the scene's nodes place. `frame` is the file's, and `to_metres` what Assimp has not
/// applied of it.
[[nodiscard]] Result<Mesh> flatten_scene(const aiScene& scene, const AssimpInput& input, const FileFrame& frame,
                                         const glm::dmat4& to_metres, Companions& companions);

}  // namespace brickyard
