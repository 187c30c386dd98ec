#pragma once

#include "runtime/damage/crack_stamps.hpp"
#include "runtime/damage/demolition.hpp"
#include "runtime/damage/strengths.hpp"

namespace brickyard {

/// The world or a piece of debris, with a shot as it runs through that one's own space.
struct ShotTarget {
  Demolition* demolition = nullptr;
  Shot shot;
  Power absorbed = 0;
  std::optional<VoxelCoord> entry;  ///< The first voxel that the bullet met.
};

/// Sends one bullet through all the targets, whose shots have the same power. It removes the voxels that it has the
/// power for, nearest first, damages the one that stops it, and cracks the surface wherever it goes in or comes out.
void shoot(std::span<ShotTarget> targets, const Strengths& strengths, const CrackStamps& stamps);

}  // namespace brickyard
