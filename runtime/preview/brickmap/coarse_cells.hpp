#pragma once

#include "runtime/preview/brickmap/brick_record.hpp"

namespace brickyard::preview {

/// A chunk's two tables at a detail above 0. Each cell becomes the least box around its voxels, so walls and floors
/// keep their place, in the look that most of its open faces have.
[[nodiscard]] Words coarse_cells(const Chunk& chunk, int detail);

}  // namespace brickyard::preview
