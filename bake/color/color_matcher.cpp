#include "bake/color/color_matcher.hpp"

#include <algorithm>
#include <climits>

namespace brickyard {

void ColorMatcher::use(std::span<const Color> palette) {
  if (std::ranges::equal(palette, palette_)) return;
  palette_.assign(palette.begin(), palette.end());
  channels_ = {};
  for (const Color color : palette) {
    channels_[0].push_back(color.r);
    channels_[1].push_back(color.g);
    channels_[2].push_back(color.b);
  }
  matches_.fill({});
}

std::uint32_t ColorMatcher::search(Color color) const {
  constexpr int index_bits = 13;
  const std::int32_t *red = channels_[0].data(), *green = channels_[1].data(), *blue = channels_[2].data();
  std::int32_t best = INT_MAX;
  for (int index = 0, size = static_cast<int>(palette_.size()); index < size; ++index) {
    const std::int32_t r = red[index] - color.r, g = green[index] - color.g, b = blue[index] - color.b;
    best = std::min(best, (r * r + g * g + b * b) << index_bits | index);
  }
  return best & ((1 << index_bits) - 1);
}

}  // namespace brickyard
