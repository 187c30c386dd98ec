#pragma once

#include <vector>

#include "runtime/preview/frame_space.hpp"

namespace brickyard::preview {

/// A box of probes on a grid whose spacing is 2 to the power `level` voxels. Places count in spacings from the
/// world's origin.
struct Cascade {
  int level = 0;
  glm::ivec3 low{0}, high{0};            ///< Its probes lie from `low` up to `high`.
  glm::dvec3 fade_low{0}, fade_high{0};  ///< Toward these it gives way to the next. Unlike the box, they move smoothly.

  [[nodiscard]] int probes() const { return (high.x - low.x) * (high.y - low.y) * (high.z - low.z); }
  [[nodiscard]] bool has_probes_of(const Cascade& other) const {
    return level == other.level && low == other.low && high == other.high;
  }
  /// `before` are the last frame's cascades, and `first` counts the probes of the finer ones.
  [[nodiscard]] layout::CascadeRecord record(const FrameSpace& space, std::span<const Cascade> before, int first) const;
};

/// Cascades around `focus`, each twice as coarse as the last, until one holds all of `bounds`. They keep within the
/// bounds, so a small level is covered finely from wherever it is seen. `spacing` and `focus` are in voxels, and
/// `window` is the most probes along each axis.
[[nodiscard]] std::vector<Cascade> plan_cascades(const VoxelBox& bounds, glm::dvec3 focus, double spacing,
                                                 glm::ivec3 window);

}  // namespace brickyard::preview
