#include "bake/color/color_matcher.hpp"

#include <algorithm>
#include <climits>

#include "bake/voxelize/lanes.hpp"
#include "formats/voxel/brick_mask.hpp"

namespace brickyard {
namespace {

constexpr int match_index_bits = 13, match_serial_shift = match_index_bits + 6;
constexpr std::uint32_t match_index_mask = (1U << match_index_bits) - 1;

}  // namespace

void ColorMatcher::use(std::span<const Color> palette) {
  if (palette.empty() || std::ranges::equal(palette, palette_)) return;
  palette_.assign(palette.begin(), palette.end());
  channels_ = {};
  for (std::size_t index = 0; index < palette.size() || index % lane_count != 0; ++index) {
    const Color color = palette[std::min(index, palette.size() - 1)];
    channels_[0].push_back(color.r);
    channels_[1].push_back(color.g);
    channels_[2].push_back(color.b);
  }
  serial_ = serial_ % (~0U >> match_serial_shift) + 1;
  if (serial_ == 1) matches_.assign(std::size_t{1} << 18, 0);
}

std::uint32_t ColorMatcher::search(Texel texel) const {
  IntLanes best = IntLanes{} + INT_MAX;
  for (int first = 0; first < std::ssize(channels_[0]); first += lane_count) {
    const auto way = [&](int channel) {
      return load_lanes<FloatLanes>(&channels_[channel][first]) - to_float(texel[channel]);
    };
    const IntLanes distances = to_int(way(0) * way(0) + way(1) * way(1) + way(2) * way(2));
    best = lesser(best, distances << match_index_bits | (first + lane_numbers));
  }
  best = lesser(best, __builtin_shufflevector(best, best, 4, 5, 6, 7, 0, 1, 2, 3));
  return std::min({best[0], best[1], best[2], best[3]}) & match_index_mask;
}

void ColorMatcher::find_nearest(std::span<const Texel> texels, std::span<std::uint32_t> indices) {
  with_lanes([&] {
    for (std::size_t first = 0; first < texels.size(); first += lane_count) {
      const auto words = load_lanes<WordLanes>(&texels[first]);
      // Like colours get places near each other, and each green has them in other sets of the processor's cache.
      const WordLanes green = words >> 8 & 255, red = words - green, blue = (words >> 16) - green;
      const WordLanes places = green << 10 | (((red & 31) << 5 | (blue & 31)) ^ (green & 63) << 4);
      const WordLanes marks = serial_ << match_serial_shift | ((red >> 2 & 56) | (blue >> 5 & 7)) << match_index_bits;
      store_lanes(&indices[first], places);
      const WordLanes known = words_at(matches_.data(), &indices[first]) ^ marks;
      store_lanes(&indices[first], known);
      for_each_bit(bits_of(known > match_index_mask), [&](int lane) {
        indices[first + lane] = search(texels[first + lane]);
        matches_[places[lane]] = marks[lane] | indices[first + lane];
      });
    }
  });
}

}  // namespace brickyard
