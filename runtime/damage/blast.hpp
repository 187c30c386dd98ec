#pragma once

#include "runtime/damage/demolition.hpp"
#include "runtime/damage/depth_cube.hpp"
#include "runtime/damage/strengths.hpp"

namespace brickyard {

/// The depths of a blast's occluders: the voxels that block blasts, and the host's boxes.
[[nodiscard]] DepthCube bake_depths(Draft& draft, const Blast& blast);

/// Damages each voxel in range that `depths` leaves in the light. Three rules soften the depths:
/// - voxels within one and a half of the centre are always lit, so a charge inside an occluder does something;
/// - so are those up to one voxel behind the depth, so an occluder's own front is hit, and nothing behind it;
/// - the power at each voxel varies by up to a fifth, with the seed, so that the hole has a ragged edge.
void apply_blast(Demolition& demolition, const Blast& blast, const DepthCube& depths, const Strengths& strengths);

inline void explode(Demolition& demolition, const Blast& blast, const Strengths& strengths) {
  apply_blast(demolition, blast, bake_depths(demolition.draft(), blast), strengths);
}

}  // namespace brickyard
