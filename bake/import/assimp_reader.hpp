#pragma once

#include "bake/import/assimp_input.hpp"
#include "bake/import/companions.hpp"
#include "bake/import/mesh.hpp"

namespace brickyard {

/// Parses the input with Assimp, with none of its post-processing, and flattens the scene. Only as isolated work,
/// and once in it.
[[nodiscard]] Result<Mesh> read_with_assimp(const AssimpInput& input, Companions& companions);

}  // namespace brickyard
