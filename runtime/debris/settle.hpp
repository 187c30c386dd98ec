#pragma once

#include <vector>

#include "runtime/damage/demolition.hpp"

namespace brickyard {

struct Settled {
  VoxelSet placed;
  std::vector<Grid> unsupported;  ///< The parts that do not stay, in the world's coordinates.
  Pose pose;                      ///< Where the piece has come to lie, in voxels.
};

/// Puts a piece's voxels into a draft, where nothing firm is. Each connected part of its firm voxels stays if it shares
/// a face with a firm voxel. Fluids and billboards go with the parts that do not stay, and else stay beside what is
/// firm.
[[nodiscard]] Result<Settled> settle(Demolition& demolition, const Debris& debris, const Settle& command);

}  // namespace brickyard
