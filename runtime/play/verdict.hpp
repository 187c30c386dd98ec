#pragma once

#include "formats/scenario/scenario.hpp"
#include "runtime/world/ledger.hpp"

namespace brickyard {

struct Verdict {
  bool ok = false;
  std::uint64_t solid = 0;  ///< How many voxels the box holds.
  bool is_outside = false;  ///< The box is wholly outside the bounds of all that the world has held.
};

/// A box that holds no voxel's centre is an error.
[[nodiscard]] Result<VoxelBox> box_of(const ExpectStep& step, double voxel_size);

/// It reads the chunks of the box, resident or not.
[[nodiscard]] Result<Verdict> verdict_on(const ExpectStep& step, const Ledger& ledger);

}  // namespace brickyard
