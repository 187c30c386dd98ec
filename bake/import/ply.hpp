#pragma once

#include "bake/import/companions.hpp"
#include "bake/import/mesh.hpp"

namespace brickyard {

/// Reads PLY. Assimp takes a cut file for a whole one, and loses face colours and the seams of a texture.
[[nodiscard]] Result<Mesh> read_ply(ByteView content, Companions& companions);

}  // namespace brickyard
