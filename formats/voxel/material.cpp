#include "formats/voxel/material.hpp"

namespace brickyard {
namespace {

Material plain(const char* name, std::uint32_t color, float density, float strength, const char* sound,
               Optics optics = {}) {
  return {.name = name,
          .color = Color::hex(color),
          .density = density,
          .strength = strength,
          .sounds = {sound, sound, sound},
          .optics = optics};
}

}  // namespace

std::vector<Material> built_in_materials() {
  Material steel = plain("steel", 0x6f7780, 7850, 5000, "metal", {.roughness = 0.4F, .metalness = 1});
  steel.indestructible = steel.anchor = steel.blocks_blast = true;
  Material sand = plain("sand", 0xd2bc8a, 1600, 60, "sand", {.roughness = 1});
  sand.falls = true;
  return {
      plain("concrete", 0xa3a19b, 2400, 400, "stone"),
      plain("brick", 0x9c5541, 1900, 220, "stone"),
      plain("stone", 0x8b877d, 2700, 600, "stone", {.roughness = 0.8F}),
      plain("drywall", 0xe4e0d6, 700, 30, "plaster"),
      plain("plaster", 0xd9d2c3, 1100, 45, "plaster"),
      plain("wood", 0xa4784a, 600, 80, "wood", {.roughness = 0.65F}),
      plain("glass", 0xbfdce3, 2500, 10, "glass", {.roughness = 0.05F, .opacity = 0.25F, .refractive_index = 1.52F}),
      plain("tile", 0xdfe5e3, 2100, 120, "ceramic", {.roughness = 0.25F}),
      plain("aluminium", 0xc4c8cc, 2700, 300, "metal", {.roughness = 0.35F, .metalness = 1}),
      plain("insulation", 0xe0c45e, 40, 5, "cloth", {.roughness = 1}),
      plain("carpet", 0x5c6478, 300, 15, "cloth", {.roughness = 1}),
      plain("soil", 0x5f4630, 1500, 50, "dirt", {.roughness = 1}),
      sand,
      steel,
  };
}

MaterialTable::MaterialTable(std::vector<Material> materials) {
  for (Material& material : materials) put(std::move(material));
}

MaterialId MaterialTable::put(Material material) {
  const auto [entry, added] = ids_.try_emplace(material.name, static_cast<MaterialId>(materials_.size()));
  if (added) materials_.emplace_back();
  materials_[static_cast<std::size_t>(entry->second)] = std::move(material);
  return entry->second;
}

std::optional<MaterialId> MaterialTable::find(std::string_view name) const {
  const auto entry = ids_.find(name);
  return entry == ids_.end() ? std::nullopt : std::optional(entry->second);
}

}  // namespace brickyard
