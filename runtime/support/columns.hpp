#pragma once

#include <span>

#include "runtime/support/voxel_set.hpp"
#include "runtime/world/draft.hpp"

// What needs a voxel right under it: sand and plants.

namespace brickyard {

/// The firm voxels of materials that fall which stand on one of `removed`, or were `placed` on nothing firm, and those
/// that stand on them in turn. An anchor never falls.
[[nodiscard]] VoxelSet falling_voxels(Draft& draft, const VoxelSet& removed, const VoxelSet& placed);

/// The billboards that stood on what has left the draft, and those that stand on them in turn.
[[nodiscard]] VoxelSet uprooted_voxels(Draft& draft, std::span<const Rubble> removed, std::span<const Grid> detached);

}  // namespace brickyard
