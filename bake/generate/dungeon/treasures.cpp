#include "bake/generate/dungeon/building.hpp"

namespace brickyard::dungeon {
namespace {

constexpr int chest_height = 60, altar_height = 100;

}  // namespace

VoxelCoord treasure_of(const Room& room, const Site& site) {
  const int height = site.voxels(room.is_secret ? chest_height : altar_height);
  return site.point(room.form.space.middle(), room.floor) + glm::ivec3(0, 2 * site.dais_step() + height, 0);
}

void place_treasures(Site& site) {
  const int wide = site.voxels(50), deep = site.voxels(30), band = site.within(10);
  for (int index = 0; index < std::ssize(site.plan.rooms); ++index) {
    const Room& room = site.plan.rooms[index];
    if (!room.is_secret && index != site.plan.goal) continue;
    const Bearing top{treasure_of(room, site)};
    // They reach down through the dais, which a style may have worn away.
    const int bottom = site.point({0, 0}, room.floor).y - top.origin.y;
    if (room.is_secret) {
      site.box("chest", top.box(-wide, wide, deep, bottom, 0), {.material = woodwork});
      for (const int from : {band - wide, wide - 2 * band})
        site.box("chest", top.box(from, from + band, deep, bottom, 0), {.material = gold});
    } else {
      site.box("altar", top.box(-deep, deep, deep, bottom, 0), {.material = masonry});
      site.box("altar", top.box(-wide, wide, wide, -band, 0), {.material = gold});
    }
  }
}

}  // namespace brickyard::dungeon
