#pragma once

#include "bake/import/assimp_input.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// Checks that a PLY file holds all that its header promises, and restates it as little-endian binary with a plain
/// header. Assimp would take a cut file for a whole one, or abort.
[[nodiscard]] Result<AssimpInput> prepare_ply(ByteView content);

}  // namespace brickyard
