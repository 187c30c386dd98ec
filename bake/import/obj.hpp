#pragma once

#include "bake/import/companions.hpp"
#include "bake/import/mesh.hpp"

namespace brickyard {

/// Reads Wavefront OBJ. Assimp drops vertex lines that it does not like without a word, and text that is safe for it
/// can only be made by parsing every line, so this format is read directly.
[[nodiscard]] Result<Mesh> read_obj(ByteView content, Companions& companions);

}  // namespace brickyard
