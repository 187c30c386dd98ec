#pragma once

#include "runtime/support/voxel_set.hpp"
#include "runtime/world/draft.hpp"

namespace brickyard {

/// The voxels of materials that fall which stand on one of `removed`, or were `placed` on air, and those that stand
/// on them in turn. An anchor never falls.
[[nodiscard]] VoxelSet falling_voxels(Draft& draft, const VoxelSet& removed, const VoxelSet& placed);

}  // namespace brickyard
