#pragma once

#include <array>
#include <span>
#include <vector>

#include "bake/color/srgb.hpp"
#include "formats/voxel/look.hpp"

namespace brickyard {

/// `nearest_color` for many colours and one palette of at most 8,192. It remembers those that it has seen lately.
class ColorMatcher {
 public:
  /// Forgets nothing if the palette is the one it has.
  void use(std::span<const Color> palette);
  /// The count of the texels is a multiple of `lane_count`. Their alpha plays no part.
  void find_nearest(std::span<const Texel> texels, std::span<std::uint32_t> indices);

 private:
  [[nodiscard]] std::uint32_t search(Texel texel) const;

  std::vector<Color> palette_;
  std::array<std::vector<float>, 3> channels_;  // Filled up to whole lanes with the last colour.
  std::uint32_t serial_ = 0;                    // Of the palette.
  /// A colour's place is its green, and the low five bits of how far its red and its blue are from that. The word there
  /// holds a palette's serial, the other three bits of both, and the index.
  std::vector<std::uint32_t> matches_;
};

}  // namespace brickyard
