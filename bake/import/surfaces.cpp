#include "bake/import/surfaces.hpp"

#include <algorithm>
#include <cmath>

#include "formats/image/image.hpp"

namespace brickyard {
namespace {

/// Below this alpha, a blended texel is taken for air and not for glass.
constexpr float unseen_alpha = 0.05F;
/// Linear. Exporters write less than this as ambient light.
constexpr float least_emission = 0.05F;
constexpr float emission_limit = 1e6F;

AlphaCensus alpha_census(const Image& image) {
  AlphaCensus census;
  for (std::size_t at = 3; at < image.pixels.size(); at += 4) {
    const std::uint8_t alpha = image.pixels[at];
    ++(alpha < unseen_alpha * 255 ? census.clear : alpha < Surface::faint_alpha ? census.faint : census.opaque);
  }
  return census;
}

bool has_alpha_channel(const Image& image) {
  for (std::size_t at = 3; at < image.pixels.size(); at += 4) {
    if (image.pixels[at] < 255) return true;
  }
  return false;
}

float brightest(glm::vec3 color) { return std::max({color.r, color.g, color.b}); }

std::size_t nearest_texel(const Image& image, std::int64_t x, std::int64_t y, const Image& grid) {
  return 4 * (y * image.height / grid.height * image.width + x * image.width / grid.width);
}

/// The colours of one image with the alpha of another, or with its brightness if it has no alpha.
Image merge(const Image& colors, const Image& opacity) {
  const std::size_t channel = has_alpha_channel(opacity) ? 3 : 1;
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

glm::vec3 linear_emission(glm::vec3 color) { return brightest(color) > 1 ? color : linear_from_srgb(color); }

Surface SurfaceMaker::make(const SurfaceRecipe& recipe, VertexData vertices) {
  Surface surface{.name = recipe.name, .wrap = recipe.mapping.wrap};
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

  surface.optics.is_glass = recipe.transmits;
  add_alpha(recipe, opacity != nullptr, surface);
  if (brightest(recipe.emissive) >= least_emission) add_glow(recipe, vertices, surface);
  return surface;
}

void SurfaceMaker::add_alpha(const SurfaceRecipe& recipe, bool has_opacity_map, Surface& surface) {
  if (recipe.alpha_use == AlphaUse::none) return;
  if (recipe.alpha_use == AlphaUse::mask) {
    surface.tint.a = recipe.alpha;
    surface.cutoff = recipe.cutoff;
    return;
  }
  const bool blends = recipe.alpha_use == AlphaUse::blend;
  surface.optics.is_glass |=
      recipe.alpha * 255 < Surface::faint_alpha - 1 && (blends || (recipe.alpha > 0 && !has_opacity_map));
  if (!surface.texture) return;

  const auto [known, is_new] = censuses_.try_emplace(surface.texture);
  if (is_new) known->second = alpha_census(*surface.texture);
  const auto [clear, faint, opaque] = known->second;
  // An image that is clear all over has a fourth channel that was never meant as alpha.
  if (clear > 0 && faint + opaque > 0) surface.cutoff = has_opacity_map ? recipe.cutoff : unseen_alpha;
  // The soft rims of leaves are fewer than both the holes and the leaves.
  if (blends && faint > std::min(clear, opaque)) surface.patch_optics = SurfaceOptics{.is_glass = true};
}

/// A voxel glows in its own colour, so the emissive colour has to become that.
void SurfaceMaker::add_glow(const SurfaceRecipe& recipe, VertexData vertices, Surface& surface) {
  const glm::vec3 emissive = glm::clamp(recipe.emissive, 0.F, emission_limit);
  if (!recipe.glow_map.empty()) {
    const Texture map = vertices.uvs ? load(recipe.glow_map, recipe.named_in) : nullptr;
    if (!map) return;
    surface.glow = {map, emissive / brightest(emissive), recipe.glow_mapping.wrap};
    surface.patch_optics = SurfaceOptics{surface.optics.is_glass, brightest(emissive)};
    if (surface.cutoff) surface.cutoff = std::min(*surface.cutoff, (Surface::faint_alpha - 2) / 255.F);
  } else if (surface.texture || vertices.colors) {
    surface.optics.emission = brightest(emissive);
    if (surface.patch_optics) surface.patch_optics->emission = brightest(emissive);
  } else {
    const glm::vec3 lit = emissive + (surface.colored ? glm::vec3(surface.tint) : glm::vec3(0));
    const glm::vec3 color = lit / std::max(brightest(lit), 1.F);
    surface.tint = glm::vec4(color, surface.tint.a);
    surface.optics.emission = brightest(emissive) / brightest(color);
  }
  surface.colored = true;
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

}  // namespace brickyard
