#include "bake/generate/terrain/recipe.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "formats/level/terrain.hpp"

namespace brickyard {
namespace {

TerrainRecipe::Shape shape_from(const TerrainObject& keys) {
  const double base = keys.base.value_or(keys.size.y / 4), relief = keys.size.y - base;
  const double water_level = keys.water.level.value_or(base + 0.13 * relief);
  const double usual_width = std::min({keys.size.y / 5, 5.0, keys.caves.spacing.value_or(HUGE_VAL) / 4});
  const double cave_width = keys.caves.width.value_or(usual_width);
  return {.seed = static_cast<std::uint32_t>(keys.seed),
          .octaves = keys.octaves,
          .size = keys.size,
          .base = base,
          .wavelength = keys.wavelength.value_or(2.25 * keys.size.y),
          .roughness = keys.roughness,
          .water_level = water_level,
          .bank = keys.water.bank.value_or(std::min(keys.size.x, keys.size.z) / 8),
          .shore_height = keys.shore.height.value_or(0.03 * relief),
          .cliff_slope = keys.cliffs.slope,
          .snow_level = keys.snow.level.value_or(keys.size.y - 0.28 * relief),
          .cave_width = cave_width,
          .cave_spacing = keys.caves.spacing.value_or(std::max(7 * cave_width, 0.01)),
          .cave_openings = keys.caves.openings};
}

template <class Value>
void add_values(Hasher& hasher, std::span<const Value> values) {
  const std::size_t count = values.size();
  hasher.add({reinterpret_cast<const std::uint8_t*>(&count), sizeof count});
  hasher.add({reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes()});
}

}  // namespace

Hash TerrainRecipe::fingerprint() const {
  Hasher hasher;
  const auto address = reinterpret_cast<std::uintptr_t>(height_map.get());
  add_values(hasher, std::span(&address, 1));
  add_values(hasher, std::span(&shape, 1));
  add_values(hasher, std::span(layers));
  add_values(hasher, std::span(plants));
  return hasher.hash();
}

ResolvedTerrain resolve_terrain(const TerrainObject& keys, std::shared_ptr<const HeightMap> height_map, MaterialId rock,
                                const std::function<MaterialId(std::string_view)>& named) {
  TerrainRecipe recipe{shape_from(keys), std::move(height_map)};
  const auto or_rock = [&](const std::string& name) { return name.empty() ? rock : named(name); };
  std::vector<MaterialId> materials = {rock,
                                       or_rock(keys.water.material),
                                       or_rock(keys.water.bed),
                                       or_rock(keys.shore.material),
                                       or_rock(keys.cliffs.material),
                                       or_rock(keys.snow.material)};
  for (const Layer& layer : keys.layers) {
    recipe.layers.push_back(layer.thickness);
    materials.push_back(or_rock(layer.material));
  }
  const MaterialId topmost = keys.layers.empty() ? rock : materials[terrain_slot::first_layer];
  const auto slots_of = [&](const std::string& ground) {
    const MaterialId wanted = ground.empty() ? topmost : named(ground);
    std::uint64_t slots = 0;
    for (std::size_t slot = 0; slot < recipe.first_plant_slot(); ++slot)
      slots |= std::uint64_t{materials[slot] == wanted} << slot;
    return slots;
  };
  for (const TerrainPlant& plant : keys.plants) {
    recipe.plants.push_back({slots_of(plant.ground), plant.cover, plant.height});
    materials.push_back(or_rock(plant.material));
  }
  for (const TerrainPrefab& prefab : keys.prefabs)
    recipe.prefabs.push_back({slots_of(prefab.ground), prefab.spacing, glm::ivec2(prefab.sites(keys.size))});
  return {std::move(recipe), std::move(materials)};
}

}  // namespace brickyard
