#include "runtime/c/level_view.hpp"

#include "runtime/c/values.hpp"

namespace brickyard::c {
namespace {

by_material material_view(const Material& material) {
  const auto layer = [](std::optional<TextureId> id) {
    return static_cast<std::uint16_t>(id.value_or(TextureId{BY_NO_TEXTURE}));
  };
  return {.name = material.name.c_str(),
          .step_sound = material.sounds.step.c_str(),
          .hit_sound = material.sounds.hit.c_str(),
          .break_sound = material.sounds.breaking.c_str(),
          .form = static_cast<by_form>(material.form),
          .density = material.density,
          .strength = material.strength,
          .roughness = material.optics.roughness,
          .metalness = material.optics.metalness,
          .emission = material.optics.emission,
          .opacity = material.optics.opacity,
          .refractive_index = material.optics.refractive_index,
          .top_texture = layer(material.textures.top),
          .side_texture = layer(material.textures.side),
          .bottom_texture = layer(material.textures.bottom),
          .color = to_c(material.color),
          .indestructible = material.indestructible,
          .anchor = material.anchor,
          .blocks_blast = material.blocks_blast,
          .falls = material.falls};
}

by_light light_view(const Light& light) {
  return {.name = light.name.c_str(),
          .position = to_c(light.position),
          .rotation = to_c(light.axes),
          .kind = static_cast<by_light_kind>(light.kind),
          .intensity = light.intensity,
          .range = light.range,
          .angle = glm::radians(light.angle),
          .width = light.size.x,
          .depth = light.size.y,
          .color = to_c(light.color)};
}

by_property property_view(const std::string& name, const Property& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return {name.c_str(), text->c_str(), 0, BY_PROPERTY_TEXT};
  if (const auto* truth = std::get_if<bool>(&value)) return {name.c_str(), "", *truth ? 1.0 : 0.0, BY_PROPERTY_BOOL};
  return {name.c_str(), "", std::get<double>(value), BY_PROPERTY_NUMBER};
}

}  // namespace

LevelView::LevelView(const Package& package) : catalog_(package.catalog()) {
  for (const Material& material : catalog_.materials.all()) materials_.push_back(material_view(material));
  for (const Light& light : catalog_.lights) lights_.push_back(light_view(light));
  for (const Fitting& fitting : catalog_.fittings) lights_[fitting.light].fitted = true;
  for (const Marker& marker : catalog_.markers) {
    std::vector<by_property>& properties = properties_.emplace_back();
    for (const auto& [name, value] : marker.properties) properties.push_back(property_view(name, value));
    markers_.push_back({.name = marker.name.c_str(),
                        .position = to_c(marker.position),
                        .rotation = to_c(marker.axes),
                        .extent = to_c(marker.size),
                        .properties = properties.data(),
                        .property_count = count_of(properties)});
  }
  level_ = {.identity = package.info().identity,
            .voxel_size = catalog_.voxel_size,
            .bounds = to_c(package.info().totals.bounds, catalog_.voxel_size),
            .materials = materials_.data(),
            .lights = lights_.data(),
            .markers = markers_.data(),
            .material_count = count_of(materials_),
            .light_count = count_of(lights_),
            .marker_count = count_of(markers_)};
}

by_textures LevelView::textures() const {
  const std::lock_guard lock(texture_mutex_);
  if (!textures_) textures_ = TextureArray::of(catalog_.textures);
  return {textures_->pixels.data(), static_cast<std::uint32_t>(textures_->edge),
          static_cast<std::uint32_t>(textures_->layers)};
}

}  // namespace brickyard::c
