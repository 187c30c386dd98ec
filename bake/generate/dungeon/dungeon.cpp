#include "bake/generate/dungeon/dungeon.hpp"

#include <fmt/core.h>

#include "bake/generate/dungeon/building.hpp"

namespace brickyard {
namespace {

/// A secret wall stays as thin and as weak as it is. The rest is left plain by any style, be it a later one.
std::vector<MaterialDefinition> dungeon_materials() {
  using std::string;
  std::vector<MaterialDefinition> materials = {
      {.name = string(dungeon::masonry), .base = "stone", .color = Color::hex(0x9d9585)},
      {.name = string(dungeon::woodwork), .base = "wood"},
      {.name = string(dungeon::ironwork), .base = "aluminium", .color = Color::hex(0x35322f), .density = 7800},
      {.name = string(dungeon::flame), .base = "glass", .color = Color::hex(0xffb04a), .emission = 6, .opacity = 1},
      {.name = string(dungeon::gold), .base = "aluminium", .color = Color::hex(0xe8b83c), .emission = 0.3}};
  for (MaterialDefinition& material : materials) material.styling = Styling::none;
  materials.push_back({.name = string(dungeon::weak_masonry),
                       .base = "stone",
                       .color = Color::hex(0x7d786e),
                       .strength = 15,
                       .styling = Styling::color});
  return materials;
}

}  // namespace

Result<Level> expand_dungeon(const DungeonObject& keys, const std::string& label, double voxel_size) {
  if (voxel_size < finest_dungeon_voxel || voxel_size > coarsest_dungeon_voxel) {
    return bad_input(
        fmt::format("a voxel size of {:g} m is outside the limits of a dungeon, which needs {:g} to {:g} m", voxel_size,
                    finest_dungeon_voxel, coarsest_dungeon_voxel));
  }
  const dungeon::Plan plan = dungeon::plan_of(keys);
  dungeon::Site site(plan, voxel_size);
  dungeon::carve(site);
  dungeon::hide_ways(site);
  dungeon::apply_styles(keys, site);
  dungeon::make_openings(site);
  dungeon::place_treasures(site);
  if (keys.lights) dungeon::place_lights(site);
  dungeon::place_markers(label, site);
  return Level{.voxel_size = voxel_size, .materials = dungeon_materials(), .objects = std::move(site.objects)};
}

}  // namespace brickyard
