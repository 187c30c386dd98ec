#include "runtime/mesh/texture_array.hpp"

#include <algorithm>
#include <bit>

namespace brickyard {
namespace {

/// The mean of the pixels from `low` up to `high`, in which what is see-through lends little colour.
void append_mean(const Image& image, glm::ivec2 low, glm::ivec2 high, Bytes& pixels) {
  glm::vec<3, std::uint64_t> color(0);
  std::uint64_t alpha = 0, count = 0;
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; ++x, ++count) {
      const std::uint8_t* pixel = &image.pixels[static_cast<std::size_t>(y * image.width + x) * 4];
      color += glm::vec<3, std::uint64_t>(pixel[0], pixel[1], pixel[2]) * std::uint64_t{pixel[3] + 1U};
      alpha += pixel[3];
    }
  }
  for (int channel = 0; channel < 3; ++channel)
    pixels.push_back(static_cast<std::uint8_t>(color[channel] / (alpha + count)));
  pixels.push_back(static_cast<std::uint8_t>(alpha / count));
}

}  // namespace

TextureArray TextureArray::of(std::span<const Image> textures, std::size_t byte_limit) {
  std::size_t edge = 1;
  for (const Image& image : textures)
    edge = std::max(edge, std::bit_ceil<std::size_t>(std::max(image.width, image.height)));
  while (edge > 1 && edge * edge * 4 * textures.size() > byte_limit) edge /= 2;

  TextureArray array{static_cast<int>(edge), static_cast<int>(textures.size())};
  array.pixels.reserve(edge * edge * 4 * textures.size());
  for (const Image& image : textures) {
    const glm::ivec2 size(image.width, image.height);
    for (int y = 0; y < array.edge; ++y) {
      for (int x = 0; x < array.edge; ++x) {
        const glm::ivec2 low = glm::ivec2(x, y) * size / array.edge;
        append_mean(image, low, glm::max(low + 1, glm::ivec2(x + 1, y + 1) * size / array.edge), array.pixels);
      }
    }
  }
  return array;
}

}  // namespace brickyard
