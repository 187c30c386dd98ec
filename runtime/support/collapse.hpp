#pragma once

#include <vector>

#include "runtime/support/cut.hpp"
#include "runtime/world/grid.hpp"

namespace brickyard {

/// Takes out of the draft all that has lost its support, and returns it piece by piece, in an order that depends on
/// the voxels alone. First goes the sand that has nothing under it. Then goes each piece that touches the cut or that
/// sand, and reaches no anchor.
[[nodiscard]] std::vector<Grid> collapse(Draft& draft, Cut cut, const VoxelSet& placed);

/// The parts that a cut has left of a piece of debris, in an order that depends on the voxels alone. The draft is then
/// spent.
[[nodiscard]] std::vector<Grid> split(Draft& piece, const Cut& cut);

}  // namespace brickyard
