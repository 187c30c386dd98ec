#pragma once

#include "bake/import/mesh.hpp"
#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// Reads STL, as text or binary. Assimp takes a cut text file for a whole one, and a binary one with bytes after its
/// last facet for text.
[[nodiscard]] Result<Mesh> read_stl(ByteView content);

}  // namespace brickyard
