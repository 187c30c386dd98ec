#pragma once

#include "bake/import/assimp_input.hpp"
#include "bake/import/companions.hpp"

namespace brickyard {

/// Checks a glTF or GLB file, known by its content, reads its buffers, and restates it in plain glTF.
[[nodiscard]] Result<AssimpInput> prepare_gltf(ByteView content, Companions& companions);

}  // namespace brickyard
