#include "bake/import/texture_mixing.hpp"

#include <algorithm>
#include <cmath>

#include "formats/image/image.hpp"

namespace brickyard {
namespace {

/// Tiling makes a merged image no larger than this, or than its sources.
constexpr float tiled_side_limit = 2048;
/// Faint, and yet far above a cutoff.
constexpr std::uint8_t pane_alpha = 200;

bool has_alpha_channel(const Image& image) {
  for (std::size_t at = 3; at < image.pixels.size(); at += 4) {
    if (image.pixels[at] < 255) return true;
  }
  return false;
}

const std::uint8_t* texel_under(const Image& image, const glm::mat3x2& tiling, glm::vec2 uv) {
  const glm::vec2 at = glm::fract(tiling * glm::vec3(uv, 1));
  const auto index = [](float share, int count) {
    return static_cast<std::size_t>(share > 0 ? std::min(static_cast<int>(share * static_cast<float>(count)), count - 1)
                                              : 0);
  };
  return &image.pixels[4 * (index(1 - at.y, image.height) * image.width + index(at.x, image.width))];
}

/// The texels along an axis that keep the image's detail.
int side_for(const Image& image, glm::vec2 tiling) {
  const glm::vec2 size(image.width, image.height), needed = glm::abs(tiling) * size;
  return static_cast<int>(std::min(std::max({tiled_side_limit, size.x, size.y}), std::max({1.F, needed.x, needed.y})));
}

std::uint8_t merged_alpha(std::uint8_t own, const std::uint8_t* map, bool map_has_alpha, const SurfaceRecipe& recipe) {
  switch (recipe.opacity_sense) {
    case OpacitySense::plain: return map[map_has_alpha ? 3 : 1];
    // Exporters name a texture with alpha in this mode too, and mean its alpha.
    case OpacitySense::dark_is_opaque: return map_has_alpha ? map[3] : 255 - map[1];
    case OpacitySense::inverse_alpha: return 255 - map[map_has_alpha ? 3 : 1];
    case OpacitySense::transmission: break;
  }
  if (recipe.alpha_use == AlphaUse::mask && static_cast<float>(own) * recipe.alpha < recipe.cutoff * 255) return 0;
  const bool transmits = static_cast<float>(map[0]) * recipe.transmission > 255 - Surface::faint_alpha + 1;
  return std::min<std::uint8_t>(recipe.alpha_use == AlphaUse::blend ? own : 255, transmits ? pane_alpha : 255);
}

}  // namespace

Image merge_opacity(const Image* colors, const Image* opacity, const SurfaceRecipe& recipe) {
  const Image white{.width = 1, .height = 1, .pixels = {255, 255, 255, 255}};
  const Image &base = colors ? *colors : white, &map = opacity ? *opacity : white;
  const auto side = [&](int axis) {
    return std::max(side_for(base, recipe.texture_tiling[axis]), side_for(map, recipe.opacity_tiling[axis]));
  };
  Image merged{.width = side(0), .height = side(1)};
  merged.pixels.resize(std::size_t{4} * merged.width * merged.height);
  const bool map_has_alpha = has_alpha_channel(map);
  std::uint8_t* texel = merged.pixels.data();
  for (int y = merged.height - 1; y >= 0; --y) {
    for (int x = 0; x < merged.width; ++x, texel += 4) {
      const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / glm::vec2(merged.width, merged.height);
      std::copy_n(texel_under(base, recipe.texture_tiling, uv), 4, texel);
      if (opacity)
        texel[3] = merged_alpha(texel[3], texel_under(map, recipe.opacity_tiling, uv), map_has_alpha, recipe);
    }
  }
  return merged;
}

Image glowing_texture(Image colors, glm::vec3 tint, glm::vec3 emissive) {
  std::array<float, 256> linear{};
  std::array<float, 255> halfway{};
  for (int byte = 0; byte < 256; ++byte) {
    linear[byte] = linear_from_srgb(glm::vec3(static_cast<float>(byte) / 255)).r;
    if (byte > 0) halfway[byte - 1] = (linear[byte - 1] + linear[byte]) / 2;
  }
  for (std::size_t at = 0; at < colors.pixels.size(); at += 4) {
    std::uint8_t* texel = &colors.pixels[at];
    const glm::vec3 lit =
        glowing_color(tint * glm::vec3(linear[texel[0]], linear[texel[1]], linear[texel[2]]), emissive);
    for (int channel = 0; channel < 3; ++channel)
      texel[channel] = static_cast<std::uint8_t>(std::ranges::lower_bound(halfway, lit[channel]) - halfway.begin());
  }
  return colors;
}

}  // namespace brickyard
