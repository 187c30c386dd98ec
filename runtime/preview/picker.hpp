#pragma once

#include "runtime/preview/renderer.hpp"
#include "runtime/preview/stage.hpp"

namespace brickyard::preview {

/// Casts the host's rays on the GPU.
class Picker {
 public:
  static constexpr std::size_t ray_limit = std::size_t{1} << 20;

  /// The stage and the frame's record are bound, and there are from 1 to `ray_limit` rays.
  [[nodiscard]] Result<std::vector<std::optional<Pick>>> cast(Queue& queue, Pipelines& pipelines,
                                                              std::span<const Ray> rays, const FrameSpace& space,
                                                              std::span<const PlacedVolume> volumes);

 private:
  Buffer queries_;
};

}  // namespace brickyard::preview
