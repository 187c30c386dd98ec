#pragma once

#include "bake/import/assimp_input.hpp"
#include "bake/import/companions.hpp"
#include "bake/import/mesh.hpp"

struct aiScene;

namespace brickyard {

/// One mesh of all that the scene's nodes place. `frame` leads from the scene's space to metres with Y up.
[[nodiscard]] Result<Mesh> flatten_scene(const aiScene& scene, AssimpFormat format, const glm::dmat4& frame,
                                         Companions& companions);

}  // namespace brickyard
