#pragma once

#include <bit>

#include "bake/color/srgb.hpp"
#include "bake/import/mesh.hpp"
#include "bake/voxelize/lanes.hpp"

// Reads a texture at one point, or at one for each lane. A word holds a texel's four bytes.

namespace brickyard {

/// Where a coordinate lies in an image of this size, in 256ths of a texel from the first one's middle.
template <class Real>
auto texture_place(Real coordinate, int size, Wrap wrap) {
  constexpr int size_limit = (1 << 23) - 1;  // Its 256ths fit an int.
  if (wrap == Wrap::repeat) coordinate -= rounded_down(coordinate);
  if (wrap == Wrap::mirror) {
    coordinate -= 2 * rounded_down(coordinate / 2 + 0.5F);
    coordinate = greater(coordinate, -coordinate);
  }
  return to_int(lesser(greater(Real{}, coordinate), Real{} + 1) * to_float(std::min(size, size_limit) * 256)) - 128;
}

/// The indices of the four texels around a place, row by row.
template <class Int>
auto texels_around(const Image& image, Int x, Int y, std::array<Wrap, 2> wrap) {
  const auto sides = [](Int place, int size, bool repeats) {
    const Int before = place >> 8;
    return std::array{before < 0 ? (repeats ? size - 1 : 0) : before,
                      before + 1 < size ? before + 1 : (repeats ? 0 : size - 1)};
  };
  const auto [left, right] = sides(x, image.width, wrap[0] == Wrap::repeat);
  const auto [upper, lower] = sides(y, image.height, wrap[1] == Wrap::repeat);
  return std::array{to_word(upper * image.width + left), to_word(upper * image.width + right),
                    to_word(lower * image.width + left), to_word(lower * image.width + right)};
}

/// The blend of those texels. Next to a hole it is the nearest, whose colour is not tainted.
template <class Word>
Word blend_texels(const std::array<Word, 4>& texels, Word x, Word y) {
  constexpr std::uint32_t even = 0x00ff00ff, half = 0x00800080;
  const auto& [a, b, c, d] = texels;
  const auto mix = [&](Word from, Word to, Word place) {
    return ((from << 8) + (to - from) * (place & 255) + half) >> 8 & even;
  };
  const auto two_channels = [&](int shift) {
    return mix(mix(a >> shift & even, b >> shift & even, x), mix(c >> shift & even, d >> shift & even, x), y) << shift;
  };
  const Word nearest = (y & 128) == 0 ? ((x & 128) == 0 ? a : b) : ((x & 128) == 0 ? c : d);
  return (a & b & c & d) >> 24 == 255 ? two_channels(0) | two_channels(8) : nearest;
}

[[nodiscard]] inline Texel sample(const Image& image, glm::vec2 uv, std::array<Wrap, 2> wrap) {
  const int x = texture_place(uv.x, image.width, wrap[0]), y = texture_place(uv.y, image.height, wrap[1]);
  std::array<std::uint32_t, 4> texels = texels_around(image, x, y, wrap);
  for (std::uint32_t& texel : texels) texel = word_at(image.pixels.data(), texel);
  return std::bit_cast<Texel>(blend_texels(texels, to_word(x), to_word(y)));
}

/// The same for the first `count` of some points, which is a multiple of `lane_count`.
template <std::size_t Limit>
void sample_batch(const Image& image, const std::array<std::array<float, Limit>, 2>& uvs, std::size_t count,
                  std::array<Wrap, 2> wrap, std::array<Texel, Limit>& texels) {
  std::array<std::array<std::int32_t, Limit>, 2> places;
  std::array<std::array<std::uint32_t, Limit>, 4> indices;
  const auto for_each_group = [&](const auto& step) {
    for (std::size_t at = 0; at < count; at += lane_count) step(at);
  };
  for_each_group([&](std::size_t at) {
    store_lanes(&places[0][at], texture_place(load_lanes<FloatLanes>(&uvs[0][at]), image.width, wrap[0]));
    store_lanes(&places[1][at], texture_place(load_lanes<FloatLanes>(&uvs[1][at]), image.height, wrap[1]));
  });
  for_each_group([&](std::size_t at) {
    const auto around =
        texels_around(image, load_lanes<IntLanes>(&places[0][at]), load_lanes<IntLanes>(&places[1][at]), wrap);
    for (int corner = 0; corner < 4; ++corner) store_lanes(&indices[corner][at], around[corner]);
  });
  for_each_group([&, pixels = image.pixels.data()](std::size_t at) {
    const auto corner = [&](int which) { return words_at(pixels, &indices[which][at]); };
    store_lanes(&texels[at],
                blend_texels({corner(0), corner(1), corner(2), corner(3)}, load_lanes<WordLanes>(&places[0][at]),
                             load_lanes<WordLanes>(&places[1][at])));
  });
}

}  // namespace brickyard
