#pragma once

#include <vector>

#include "runtime/support/voxel_set.hpp"
#include "runtime/world/draft.hpp"

namespace brickyard {

struct Settled {
  VoxelSet placed;
  std::vector<Grid> unsupported;  ///< The parts that touch nothing, in the world's coordinates.
  Pose pose;                      ///< Where the piece has come to lie, in voxels.
};

/// Fills the air of a draft with a piece's voxels. Each connected part stays if it shares a face with what was there.
[[nodiscard]] Result<Settled> settle(Draft& draft, const Debris& debris, const Settle& command);

}  // namespace brickyard
