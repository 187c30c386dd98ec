#pragma once

#include "bake/import/companions.hpp"
#include "bake/import/mesh.hpp"

namespace brickyard {

/// Reads the 3MF file of `companions`, which has this many bytes; only as isolated work. Assimp ignores this format's
/// unit, its colours and its objects in other parts, and gives a whole mesh the material of its last triangle.
[[nodiscard]] Result<Mesh> read_3mf(std::uint64_t bytes, Companions& companions);

}  // namespace brickyard
