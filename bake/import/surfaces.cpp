#include "bake/import/surfaces.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include <fmt/core.h>

#include "bake/import/texture_mixing.hpp"
#include "formats/image/image.hpp"

namespace brickyard {
namespace {

/// Below this alpha, a blended texel is taken for air and not for glass.
constexpr float unseen_alpha = 0.05F;
/// Linear. Exporters write less than this as ambient light.
constexpr float least_emission = 0.05F;
constexpr float emission_limit = 1e6F;
/// No larger file can be decoded, so none is read.
constexpr std::uint64_t texture_bytes_limit = std::numeric_limits<int>::max();

AlphaCensus alpha_census(const Image& image) {
  const auto least_seen = static_cast<std::uint32_t>(std::ceil(unseen_alpha * 255));
  const std::size_t texels = image.pixels.size() / 4;
  std::uint32_t clear = 0, opaque = 0;
  for (std::size_t at = 0; at < texels; ++at) {
    std::uint32_t texel = 0;
    std::memcpy(&texel, &image.pixels[4 * at], 4);
    clear += texel >> 24 < least_seen ? 1 : 0;
    opaque += texel >> 24 >= Surface::faint_alpha ? 1 : 0;
  }
  return {clear, texels - clear - opaque, opaque};
}

float brightest(glm::vec3 color) { return std::max({color.r, color.g, color.b}); }

/// Linear, and of each channel by itself.
glm::vec3 brightest_channels(const Image& image) {
  glm::ivec3 most(0);
  for (std::size_t at = 0; at < image.pixels.size(); at += 4)
    most = glm::max(most, glm::ivec3(image.pixels[at], image.pixels[at + 1], image.pixels[at + 2]));
  return linear_from_srgb(glm::vec3(most) / 255.F);
}

glm::vec3 bounded_emission(const SurfaceRecipe& recipe) { return glm::clamp(recipe.emissive, 0.F, emission_limit); }

bool is_faint(float alpha) { return alpha * 255 < Surface::faint_alpha - 1; }

/// From the space of `frame` to that of `image`.
glm::mat3x2 tiling_in(const TextureMapping& frame, const TextureMapping& image) {
  return image.transform * glm::inverse(glm::mat3(frame.transform));
}

/// Whether every tile of `frame` shows the same of `image`.
bool repeats_in(const TextureMapping& frame, const TextureMapping& image) {
  const glm::mat3x2 tiling = tiling_in(frame, image);
  const auto is_whole = [](glm::vec2 counts) { return glm::distance(counts, glm::round(counts)) < 1e-3F; };
  return frame.wrap == TextureMapping().wrap && image.wrap == frame.wrap && is_whole(tiling[0]) && is_whole(tiling[1]);
}

bool is_grey(glm::vec3 color) { return color.r == color.g && color.g == color.b; }

}  // namespace

/// Unlike glm's, it takes 1 to exactly 1.
glm::vec3 linear_from_srgb(glm::vec3 color) {
  const auto linear = [](float c) { return c <= 0.04045F ? c / 12.92F : std::pow((c + 0.055F) / 1.055F, 2.4F); };
  return {linear(color.r), linear(color.g), linear(color.b)};
}

glm::vec3 linear_emission(glm::vec3 color) { return brightest(color) > 1 ? color : linear_from_srgb(color); }

glm::vec3 glowing_color(glm::vec3 color, glm::vec3 emissive) {
  return (color + emissive) / std::max(brightest(color + emissive), 1.F);
}

void SurfaceRecipe::share_mapping() {
  if (opacity_map.empty()) return;
  if (texture.empty()) mapping = opacity_mapping;
  if (mapping.transform == opacity_mapping.transform) return;
  for (const TextureMapping& frame : {mapping, opacity_mapping, TextureMapping()}) {
    if (!repeats_in(frame, mapping) || !repeats_in(frame, opacity_mapping)) continue;
    texture_tiling = tiling_in(frame, mapping);
    opacity_tiling = tiling_in(frame, opacity_mapping);
    mapping = frame;
    return;
  }
  caveat = "its opacity map is laid as its texture is, since neither repeats a whole number of times in the other";
}

bool SurfaceRecipe::lights_vertices() const {
  return brightest(emissive) >= least_emission && texture.empty() && glow_map.empty();
}

glm::vec4 SurfaceRecipe::vertex_color(glm::vec4 given) const {
  if (!lights_vertices()) return given;
  return {glowing_color(color.value_or(glm::vec3(1)) * glm::vec3(given), bounded_emission(*this)), given.a};
}

void VertexData::add_alpha(float alpha) {
  faint |= is_faint(alpha);
  clear |= alpha < unseen_alpha;
}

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
  surface.texture = with_opacity(surface.texture, opacity, recipe);
  if (vertices.uvs && !recipe.caveat.empty())
    companions_.report_lost("material", {Fault::input, fmt::format("\"{}\": {}", recipe.name, recipe.caveat)});

  add_alpha(recipe, vertices, opacity != nullptr, surface);
  if (brightest(recipe.emissive) >= least_emission)
    recipe.glow_map.empty() ? add_glow(recipe, vertices, surface) : add_glow_map(recipe, vertices, surface);
  return surface;
}

AlphaCensus SurfaceMaker::census_of(const Texture& texture) {
  if (!texture) return {.opaque = 1};
  const auto [known, is_new] = censuses_.try_emplace(texture);
  if (is_new) known->second = alpha_census(*texture);
  return known->second;
}

void SurfaceMaker::add_alpha(const SurfaceRecipe& recipe, VertexData vertices, bool has_opacity_map, Surface& surface) {
  const bool has_panes = has_opacity_map && recipe.opacity_sense == OpacitySense::transmission;
  const bool blends = recipe.alpha_use == AlphaUse::blend, is_loose = recipe.alpha_use == AlphaUse::loose;
  surface.optics.is_glass = (!has_panes && is_faint(1 - recipe.transmission)) ||
                            (is_faint(recipe.alpha) && (blends || (is_loose && recipe.alpha > 0)));
  if (recipe.alpha_use == AlphaUse::mask) {
    if (!has_panes) surface.tint.a = recipe.alpha;
    surface.cutoff = has_panes ? 0.5F : recipe.cutoff;
  }
  if (!blends && !is_loose && !has_panes) return;

  const auto [clear, faint, opaque] = census_of(surface.texture);
  // The soft rims of leaves are fewer than the holes and, where they are meant to blend, than the leaves.
  const bool has_glass = has_panes ? faint > 0
                         : blends  ? faint > std::min(clear, opaque)
                                   : has_opacity_map && faint > clear;
  // An image that is clear all over has a fourth channel that was never meant as alpha.
  if (!surface.cutoff && (vertices.clear || (clear > 0 && faint + opaque > 0)))
    surface.cutoff = is_loose && has_opacity_map && !has_glass ? recipe.cutoff : unseen_alpha;
  if (has_glass && opaque == 0) surface.optics.is_glass = true;
  if (has_glass || vertices.faint) surface.patch_optics = SurfaceOptics{.is_glass = true};
}

void SurfaceMaker::add_glow_map(const SurfaceRecipe& recipe, VertexData vertices, Surface& surface) {
  const Texture map = vertices.uvs ? load(recipe.glow_map, recipe.named_in) : nullptr;
  if (!map) return;
  const glm::vec3 emissive = bounded_emission(recipe), tint = emissive / brightest(emissive);
  // A surface has one kind of patch, and glass matters more than light, since it breaks differently.
  if (surface.patch_optics && !surface.optics.is_glass) {
    const auto [most, is_new] = brightest_.try_emplace(map);
    if (is_new) most->second = brightest_channels(*map);
    if (brightest(most->second * tint) < least_emission) return;
    return companions_.report_lost(
        "material",
        {Fault::input, fmt::format("\"{}\": its emissive texture is not used, since it is partly glass; give "
                                   "the glass or the lights a material of their own",
                                   recipe.name)});
  }
  surface.glow = {map, tint, recipe.glow_mapping.wrap};
  surface.patch_optics = SurfaceOptics{surface.optics.is_glass, brightest(emissive)};
  if (surface.cutoff) surface.cutoff = std::min(*surface.cutoff, (Surface::faint_alpha - 2) / 255.F);
  surface.colored = true;
}

void SurfaceMaker::add_glow(const SurfaceRecipe& recipe, VertexData vertices, Surface& surface) {
  const glm::vec3 emissive = bounded_emission(recipe), tint = surface.colored ? glm::vec3(surface.tint) : glm::vec3(0);
  const glm::vec3 color = glowing_color(tint, emissive);
  const bool is_in_vertices = vertices.colors && recipe.lights_vertices();
  if (surface.texture && !is_in_vertices) {
    surface.texture = derive(surface.texture, nullptr, {tint.r, tint.g, tint.b, emissive.r, emissive.g, emissive.b},
                             [&] { return glowing_texture(*surface.texture, tint, emissive); });
  }
  surface.tint = glm::vec4(surface.texture || is_in_vertices ? glm::vec3(1) : color, surface.tint.a);
  surface.optics.emission = brightest(emissive) / brightest(color);
  if (surface.patch_optics) surface.patch_optics->emission = surface.optics.emission;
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
    file->second = keep(companions_.read(*path, texture_bytes_limit).and_then(decode));
  }
  return named->second = file->second;
}

SurfaceMaker::Texture SurfaceMaker::keep(Result<Image> image) {
  if (image) return std::make_shared<const Image>(*std::move(image));
  companions_.report_lost("texture", image.error());
  return nullptr;
}

SurfaceMaker::Texture SurfaceMaker::derive(const Texture& first, const Texture& second,
                                           const std::vector<float>& numbers, const std::function<Image()>& make) {
  // As bytes, since numbers that are not finite have no order.
  const std::string key(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float));
  Texture& derived = derived_[{first, second, key}];
  if (!derived) derived = std::make_shared<const Image>(make());
  return derived;
}

SurfaceMaker::Texture SurfaceMaker::with_opacity(const Texture& texture, const Texture& opacity,
                                                 const SurfaceRecipe& recipe) {
  const glm::mat3x2 once(1);
  if (!opacity && (!texture || recipe.texture_tiling == once)) return texture;
  const bool means_alpha =
      recipe.opacity_sense == OpacitySense::plain || recipe.opacity_sense == OpacitySense::dark_is_opaque;
  if (texture == opacity && means_alpha && recipe.texture_tiling == once && recipe.opacity_tiling == once)
    return texture;

  std::vector<float> numbers{static_cast<float>(recipe.opacity_sense)};
  if (recipe.opacity_sense == OpacitySense::transmission)
    numbers.insert(numbers.end(),
                   {static_cast<float>(recipe.alpha_use), recipe.alpha, recipe.cutoff, recipe.transmission});
  for (const glm::mat3x2& tiling : {recipe.texture_tiling, recipe.opacity_tiling}) {
    for (int at = 0; at < 6; ++at) numbers.push_back(tiling[at / 2][at % 2]);
  }
  return derive(texture, opacity, numbers, [&] { return merge_opacity(texture.get(), opacity.get(), recipe); });
}

}  // namespace brickyard
