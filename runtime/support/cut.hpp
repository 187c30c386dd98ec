#pragma once

#include "runtime/support/voxel_set.hpp"
#include "runtime/world/draft.hpp"

namespace brickyard {

/// The bearing voxels that one command has removed.
struct Cut {
  VoxelSet cells;
  /// All of them were known to reach an anchor, and none was one: so those anchors are still there.
  bool kept_anchors = true;

  /// Removes `solid` voxels from the draft, and notes those that were bearing.
  void remove(Draft& draft, BrickCoord at, const BrickMask& solid);
};

/// The bearing voxels that share a face with any of `removed`.
[[nodiscard]] VoxelSet rim_of(Draft& draft, const VoxelSet& removed);

/// Whether the bricks around a cut prove that nothing lost its support. They do when the rim of each hole is still
/// connected nearby, since every path to an anchor can then go around the hole. False means only that they do not.
[[nodiscard]] bool proven_harmless(Draft& draft, const Cut& cut);

}  // namespace brickyard
