#include <algorithm>

#include "bake/generate/dungeon/building.hpp"
#include "bake/generate/dungeon/measures.hpp"

namespace brickyard::dungeon {
namespace {

constexpr Work dressed_stone{.material = masonry};

/// An arch of masonry from a room to the edge of its cell, which stands out from the wall as a frame.
void build_doorway(const Mouth& mouth, Site& site) {
  const Bearing wall = site.wall_of(mouth);
  const int front = -site.curve_of(mouth) - site.within(20), length = wall.along(site.edge_of(mouth).origin);
  const int radius = site.voxels(door_half_width), sides = site.voxels(door_sides);
  const int frame = std::max(site.within(30), 2);  // One voxel would fall apart off the grid.
  site.arch("doorway", wall, front, length, radius + frame, -site.voxels(footing), sides, dressed_stone);
  // The opening is the longer, since masonry that is turned off the grid may take voxels just beyond its ends.
  site.arch("doorway", wall, front - 1, length + 1, radius, 0, sides, digging);
}

void lay_steps(const Link& stairs, Site& site) {
  for (VoxelBox tread : treads_of(stairs, site)) {
    tread.max.y = tread.min.y;
    tread.min.y -= site.voxels(footing);
    site.box("step", tread, dressed_stone);
  }
}

/// It keeps what a style grows on the floor from burying the spawn.
void lay_spawn_stone(Site& site) {
  const Room& start = site.plan.rooms.front();
  const VoxelCoord middle = site.point(site.plan.grid.middle_of(start.cells.low), start.floor);
  site.cylinder("spawn stone", middle - glm::ivec3(0, 1, 0), 1, site.voxels(door_half_width), 1, dressed_stone);
}

}  // namespace

void make_openings(Site& site) {
  for (const Link& link : site.plan.links) {
    if (link.kind == LinkKind::secret_wall) continue;
    if (link.kind == LinkKind::stairs) lay_steps(link, site);
    for (const Mouth& mouth : {link.from, link.to}) {
      if (site.plan.rooms[mouth.room].kind != RoomKind::corridor) build_doorway(mouth, site);
    }
  }
  lay_spawn_stone(site);
}

}  // namespace brickyard::dungeon
