#include "bake/generate/dungeon/dungeon.hpp"

#include <fmt/core.h>

#include "bake/generate/dungeon/building.hpp"

namespace brickyard {
namespace {

std::vector<MaterialDefinition> dungeon_materials() {
  using std::string;
  return {{.name = string(dungeon::masonry), .base = "stone", .color = Color::hex(0x9d9585)},
          {.name = string(dungeon::weak_masonry), .base = "stone", .color = Color::hex(0x7d786e), .strength = 15},
          {.name = string(dungeon::ironwork), .base = "aluminium", .color = Color::hex(0x35322f), .density = 7800},
          {.name = string(dungeon::flame), .base = "glass", .color = Color::hex(0xffb04a), .emission = 6, .opacity = 1},
          {.name = string(dungeon::gold), .base = "aluminium", .color = Color::hex(0xe8b83c), .emission = 0.3}};
}

}  // namespace

Result<Level> expand_dungeon(const DungeonObject& keys, const std::string& label, double voxel_size) {
  if (voxel_size < finest_dungeon_voxel || voxel_size > coarsest_dungeon_voxel) {
    return bad_input(fmt::format("a voxel size of {:g} m is past the limit for a dungeon, which needs {:g} to {:g} m",
                                 voxel_size, finest_dungeon_voxel, coarsest_dungeon_voxel));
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
