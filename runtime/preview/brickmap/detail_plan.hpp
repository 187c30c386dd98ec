#pragma once

#include <cstddef>
#include <optional>
#include <span>

namespace brickyard::preview {

/// A chunk that wants room.
struct Claim {
  double distance = 0;          ///< From the viewer, in voxels.
  std::size_t exact_words = 0;  ///< At detail 0.
};

/// Chunks are exact up to a distance, and one level coarser with each doubling of it.
struct DetailPlan {
  double reach = 0;

  /// The plan with the longest reach that fits. If everything fits, all is exact.
  [[nodiscard]] static DetailPlan within(std::size_t words, std::span<const Claim> claims);
  /// Nothing for a chunk that is too far away to be kept at all.
  [[nodiscard]] std::optional<int> detail_at(double distance) const;
};

}  // namespace brickyard::preview
