#include "runtime/preview/material_records.hpp"

#include "runtime/mesh/section_cells.hpp"
#include "runtime/mesh/texture_array.hpp"
#include "runtime/preview/layout.hpp"

namespace brickyard::preview {
namespace {

constexpr std::size_t texture_bytes_limit = std::size_t{32} << 20;

/// A fluid that lets no light through is drawn as any opaque voxel is.
std::uint32_t form_of(const Material& material) {
  static_assert(static_cast<int>(DrawKind::transparent) == layout::clear_form &&
                static_cast<int>(DrawKind::billboard) == layout::billboard_form);
  if (material.form != Form::fluid) return static_cast<std::uint32_t>(draw_kind(material));
  return material.optics.opacity < 1 ? layout::fluid_form : layout::opaque_form;
}

layout::MaterialRecord record_of(const Material& material, std::size_t textures) {
  const auto layer = [&](std::optional<TextureId> id) {
    return id && static_cast<std::size_t>(*id) < textures ? static_cast<std::uint32_t>(*id) : layout::no_texture;
  };
  const Optics& optics = material.optics;
  const float contrast = (optics.refractive_index - 1) / (optics.refractive_index + 1);
  return {.roughness = optics.roughness,
          .metalness = optics.metalness,
          .emission = optics.emission,
          .opacity = optics.opacity,
          .refractive_index = optics.refractive_index,
          .reflectance = contrast * contrast,
          .form = form_of(material),
          .side_texture = layer(material.textures.side),
          .top_and_bottom_textures = layer(material.textures.top) | layer(material.textures.bottom) << 16};
}

}  // namespace

Result<> MaterialRecords::upload(Queue& queue, const Catalog& catalog) {
  std::vector<layout::MaterialRecord> records;
  for (const Material& material : catalog.materials.all())
    records.push_back(record_of(material, catalog.textures.size()));
  records.push_back(record_of({.optics = {.roughness = 1, .refractive_index = 1}}, 0));
  BY_CHECK(queue.fill<layout::MaterialRecord>(materials, records));

  const TextureArray array = TextureArray::of(catalog.textures, texture_bytes_limit);
  Bytes pixels = TextureArray::of(catalog.textures, 0).pixels;
  pixels.insert(pixels.end(), array.pixels.begin(), array.pixels.end());
  textures = array.layers;
  texture_edge = array.edge;
  return queue.fill<std::uint8_t>(texels, pixels);
}

}  // namespace brickyard::preview
