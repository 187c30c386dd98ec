#include "bake/import/surfaces.hpp"

#include <algorithm>
#include <cmath>

#include "formats/image/image.hpp"

namespace brickyard {
namespace {

/// Below this alpha, a blended texel is taken for air and not for glass.
constexpr float unseen_alpha = 0.05F;

struct AlphaRange {
  std::uint8_t least = 255, most = 0;
};

AlphaRange alpha_range(const Image& image) {
  AlphaRange range;
  for (std::size_t at = 3; at < image.pixels.size(); at += 4) {
    range = {std::min(range.least, image.pixels[at]), std::max(range.most, image.pixels[at])};
  }
  return range;
}

std::size_t nearest_texel(const Image& image, std::int64_t x, std::int64_t y, const Image& grid) {
  return 4 * (y * image.height / grid.height * image.width + x * image.width / grid.width);
}

/// The colours of one image with the alpha of another, or with its brightness if it has no alpha.
Image merge(const Image& colors, const Image& opacity) {
  const std::size_t channel = alpha_range(opacity).least < 255 ? 3 : 1;
  Image merged = colors.pixels.size() >= opacity.pixels.size() ? colors : opacity;
  std::uint8_t* texel = merged.pixels.data();
  for (int y = 0; y < merged.height; ++y) {
    for (int x = 0; x < merged.width; ++x, texel += 4) {
      std::copy_n(&colors.pixels[nearest_texel(colors, x, y, merged)], 3, texel);
      texel[3] = opacity.pixels[nearest_texel(opacity, x, y, merged) + channel];
    }
  }
  return merged;
}

bool is_grey(glm::vec3 color) { return color.r == color.g && color.g == color.b; }

}  // namespace

glm::vec3 linear_from_srgb(glm::vec3 color) {
  const auto linear = [](float c) { return c <= 0.04045F ? c / 12.92F : std::pow((c + 0.055F) / 1.055F, 2.4F); };
  return {linear(color.r), linear(color.g), linear(color.b)};
}

Surface SurfaceMaker::make(const SurfaceRecipe& recipe, VertexData vertices) {
  Surface surface{.name = recipe.name, .wrap = recipe.wrap};
  const bool wants_texture = vertices.uvs && !recipe.texture.empty();
  if (wants_texture) surface.texture = load(recipe.texture, recipe.named_in);

  // Beside a texture, a grey is the exporter's filler, and says nothing of the colour when that texture is lost.
  const bool shows_color = recipe.color && (surface.texture ? recipe.color_tints_texture
                                                            : recipe.texture.empty() || !is_grey(*recipe.color));
  if (shows_color) surface.tint = glm::vec4(*recipe.color, 1);
  surface.colored = shows_color || surface.texture || vertices.colors;

  const bool wants_opacity = vertices.uvs && !recipe.opacity_map.empty();
  const Texture opacity = wants_opacity ? load(recipe.opacity_map, recipe.named_in) : nullptr;
  if (opacity) surface.texture = with_opacity(surface.texture, opacity);

  if (recipe.alpha_use == AlphaUse::mask) {
    surface.tint.a = recipe.alpha;
    surface.cutoff = recipe.cutoff;
  } else if (recipe.alpha_use == AlphaUse::blend && surface.texture && has_holes(surface.texture)) {
    surface.cutoff = opacity ? recipe.cutoff : unseen_alpha;
  }
  return surface;
}

SurfaceMaker::Texture SurfaceMaker::load(const std::string& as_written, const std::filesystem::path& named_in) {
  const auto [named, is_new_name] = by_name_.try_emplace({as_written, named_in});
  if (!is_new_name) return named->second;
  if (auto image = embedded_ ? embedded_(as_written) : std::nullopt) return named->second = keep(*std::move(image));

  const auto path = companions_.find(as_written, named_in);
  if (!path) return keep(fail(path.error()));
  const auto [file, is_new_file] = by_file_.try_emplace(*path);
  if (is_new_file) {
    const auto decode = [&](const Bytes& bytes) { return decode_image(bytes, path->string()); };
    file->second = keep(companions_.read(*path).and_then(decode));
  }
  return named->second = file->second;
}

SurfaceMaker::Texture SurfaceMaker::keep(Result<Image> image) {
  if (image) return std::make_shared<const Image>(*std::move(image));
  companions_.report_lost("texture", image.error());
  return nullptr;
}

SurfaceMaker::Texture SurfaceMaker::with_opacity(const Texture& texture, const Texture& opacity) {
  if (texture == opacity) return texture;
  const Image white{.width = 1, .height = 1, .pixels = {255, 255, 255, 255}};
  Texture& merged = merged_[{texture, opacity}];
  if (!merged) merged = std::make_shared<const Image>(merge(texture ? *texture : white, *opacity));
  return merged;
}

/// An image that is clear all over has a fourth channel that was never meant as alpha.
bool SurfaceMaker::has_holes(const Texture& texture) {
  const auto [known, is_new] = holes_.try_emplace(texture);
  if (is_new) {
    const AlphaRange range = alpha_range(*texture);
    known->second = range.least < unseen_alpha * 255 && range.most >= unseen_alpha * 255;
  }
  return known->second;
}

}  // namespace brickyard
