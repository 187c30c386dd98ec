#include "bake/color/mip_chain.hpp"

#include <cmath>
#include <cstring>

namespace brickyard {
namespace {

std::uint32_t packed_at(const Image& image, int x, int y) {
  std::uint32_t packed = 0;
  std::memcpy(&packed, &image.pixels[(static_cast<std::size_t>(y) * image.width + x) * 4], 4);
  return packed;
}

Texel unpacked(std::uint32_t packed) { return {packed & 255, packed >> 8 & 255, packed >> 16 & 255, packed >> 24}; }

/// Colours count by their alpha, so that what hides in a hole does not show at its rim.
Image halved(const Image& image) {
  const Srgb& srgb = Srgb::tables();
  Image half{(image.width + 1) / 2, (image.height + 1) / 2, {}};
  half.pixels.resize(std::size_t{4} * half.width * half.height);
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      glm::vec4 sum(0);
      for (int i = 0; i < 4; ++i) {
        const glm::vec4 color = srgb.linear(unpacked(
            packed_at(image, std::min(2 * x + i % 2, image.width - 1), std::min(2 * y + i / 2, image.height - 1))));
        sum += glm::vec4(glm::vec3(color), 1) * (color.a + 1e-6F);
      }
      const Texel mean = srgb.texel({glm::vec3(sum) * (1 / sum.a), sum.a / 4});
      std::memcpy(&half.pixels[(static_cast<std::size_t>(y) * half.width + x) * 4], &mean, 4);
    }
  }
  return half;
}

/// Two neighbouring texels on one axis, and the second one's share in 256ths.
struct Taps {
  int first, second;
  std::uint32_t share;
};

inline Taps taps_at(float coordinate, int size, Wrap wrap) {
  if (wrap == Wrap::repeat) coordinate -= std::floor(coordinate);
  if (wrap == Wrap::mirror) coordinate = std::abs(coordinate - 2 * std::floor(coordinate / 2 + 0.5F));
  coordinate = coordinate > 0 ? std::min(coordinate, 1.0F) : 0;
  const int place = static_cast<int>(coordinate * static_cast<float>(size * 256)) - 128, first = place >> 8;
  const bool repeats = wrap == Wrap::repeat;
  return {first >= 0 ? first
          : repeats  ? size - 1
                     : 0,
          first + 1 < size ? first + 1
          : repeats        ? 0
                           : size - 1,
          static_cast<std::uint32_t>(place & 255)};
}

std::uint32_t blend(std::uint32_t a, std::uint32_t b, std::uint32_t share) {
  constexpr std::uint32_t even = 0x00ff00ff, half = 0x00800080;
  const auto mix = [&](int shift) { return (a >> shift & even) * (256 - share) + (b >> shift & even) * share + half; };
  return (mix(0) >> 8 & even) | (mix(8) & ~even);
}

}  // namespace

void MipChain::halve() const {
  std::call_once(is_halved_, [&] {
    for (const Image* last = full_.get(); last->width > 1 || last->height > 1; last = &halves_.back()) {
      halves_.push_back(halved(*last));
    }
  });
}

const Image& MipChain::level_for(double footprint) const {
  halve();
  const Image* level = full_.get();
  for (const Image& half : halves_) {
    if (footprint * level->width * level->height < 2) break;
    level = &half;
  }
  return *level;
}

Texel sample(const Image& image, glm::vec2 uv, std::array<Wrap, 2> wrap) {
  const Taps x = taps_at(uv.x, image.width, wrap[0]), y = taps_at(uv.y, image.height, wrap[1]);
  const std::uint32_t a = packed_at(image, x.first, y.first), b = packed_at(image, x.second, y.first);
  const std::uint32_t c = packed_at(image, x.first, y.second), d = packed_at(image, x.second, y.second);
  if ((a & b & c & d) >> 24 != 255) return unpacked(y.share < 128 ? (x.share < 128 ? a : b) : (x.share < 128 ? c : d));
  return unpacked(blend(blend(a, b, x.share), blend(c, d, x.share), y.share));
}

}  // namespace brickyard
