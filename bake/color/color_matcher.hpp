#pragma once

#include <array>
#include <span>
#include <vector>

#include "formats/voxel/look.hpp"

namespace brickyard {

/// `nearest_color` for many colours and one palette of at most 8,192. It remembers those that it has seen lately.
class ColorMatcher {
 public:
  /// Forgets nothing if the palette is the one it has.
  void use(std::span<const Color> palette);

  [[nodiscard]] std::uint32_t nearest(Color color) {
    // Like colours get places near each other, so that one texture stays in a small part of the cache.
    Match& known =
        matches_[(color.g << 7 ^ (color.r - color.g) * 11 ^ (color.b - color.g) * 179) & (matches_.size() - 1)];
    if (known.rrggbb != color.rrggbb()) known = {color.rrggbb(), search(color)};
    return known.index;
  }

 private:
  struct Match {
    std::uint32_t rrggbb = ~0U, index = 0;
  };

  [[nodiscard]] std::uint32_t search(Color color) const;

  std::vector<Color> palette_;
  std::array<std::vector<std::int32_t>, 3> channels_;
  std::array<Match, 1 << 15> matches_;
};

}  // namespace brickyard
