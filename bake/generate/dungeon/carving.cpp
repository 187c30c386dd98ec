#include <algorithm>

#include "bake/generate/dungeon/building.hpp"
#include "bake/generate/dungeon/measures.hpp"

namespace brickyard::dungeon {
namespace {

/// Pillars stand a quarter of a cell from its middle on both axes, which keeps them off the ways between doors.
Rectangle pillar_rows_of(const Room& room) { return {room.cells.low * 2, room.cells.high * 2}; }

glm::ivec2 pillar_at(glm::ivec2 rows, const DungeonGrid& grid) {
  return grid.corner_of(rows / 2) + (rows % 2 * 2 + 1) * grid.cell / 4;
}

int wall_height_of(const RoomForm& form, const DungeonGrid& grid) {
  const int widest_vault = grid.cell / 4 - pillar_radius - 15;
  if (form.ceiling == Ceiling::vaulted) return std::max(form.height - widest_vault, low_ceiling);
  return form.ceiling == Ceiling::stepped ? form.height - 2 * ceiling_step : form.height;
}

/// Barrels between the rows of pillars, which cross in groins.
void carve_vaults(const Room& room, const VoxelBox& hollow, Site& site) {
  const DungeonGrid& grid = site.plan.grid;
  const Rectangle rows = pillar_rows_of(room);
  for (int across = 0; across < 2; ++across) {
    for (int row = rows.low[across] + 1; row < rows.high[across]; ++row) {
      const int between = (pillar_at(glm::ivec2(row - 1), grid) + pillar_at(glm::ivec2(row), grid))[across] / 2;
      const int axis = 2 - 2 * across;
      VoxelCoord start{hollow.min.x, hollow.max.y, hollow.min.z};
      start[2 * across] = site.voxels(between);
      site.cylinder("vault", start, axis, site.air_of(room).max.y - hollow.max.y, hollow.size()[axis], digging);
    }
  }
}

void raise_pillars(const Room& room, int height, Site& site) {
  const int radius = std::max(site.voxels(pillar_radius), 2), rim = radius + site.within(10), block = site.voxels(30);
  pillar_rows_of(room).for_each([&](glm::ivec2 rows) {
    const Bearing foot{site.point(pillar_at(rows, site.plan.grid), room.floor)};
    site.rounded_box("pillar", foot.box(-radius, radius, radius, 0, height),
                     room.form.pillars == Pillars::round ? radius : 0, rock);
    site.box("pillar", foot.box(-rim, rim, rim, 0, block), rock);
    site.box("pillar", foot.box(-rim, rim, rim, height - block, height), rock);
  });
}

void raise_dais(const Room& room, Site& site) {
  constexpr int tread = 40;
  const Bearing middle{site.point(room.form.space.middle(), room.floor)};
  for (int step = 0; step < 2; ++step) {
    const int half = site.voxels(room.form.dais - step * tread);
    site.rounded_box("dais", middle.box(-half, half, half, 0, (step + 1) * site.dais_step()),
                     room.form.rounding > 0 ? half : 0, rock);
  }
}

void carve_room(const Room& room, Site& site) {
  constexpr int ledge = 70;
  const RoomForm& form = room.form;
  const int walls = wall_height_of(form, site.plan.grid);
  const VoxelBox hollow = site.over(form.space, room.floor, 0, walls);
  site.rounded_box("room", hollow, site.voxels(form.rounding), digging);
  for (int step = 1; step <= 2 && form.ceiling == Ceiling::stepped; ++step) {
    const int top = walls + step * ceiling_step;
    site.rounded_box("ceiling", site.over(form.space.grown(-step * ledge), room.floor, top - ceiling_step, top),
                     site.voxels(std::max(form.rounding - step * ledge, 0)), digging);
  }
  if (form.ceiling == Ceiling::vaulted) carve_vaults(room, hollow, site);
  if (form.pillars != Pillars::none) raise_pillars(room, hollow.size().y, site);
  if (form.dais > 0) raise_dais(room, site);
}

}  // namespace

VoxelBox arm_of(const Mouth& mouth, const Site& site) {
  const Bearing edge = site.edge_of(mouth);
  VoxelBox arm = site.air_of(site.plan.rooms[mouth.room]);
  (mouth.heading.x + mouth.heading.y > 0 ? arm.max : arm.min)[edge.axis()] = edge.origin[edge.axis()];
  return arm;
}

std::vector<VoxelBox> treads_of(const Link& stairs, const Site& site) {
  const int half_width = site.voxels(corridor_half_width), headroom = site.voxels(low_ceiling + 40);
  const Bearing head = site.edge_of(stairs.from);
  const VoxelCoord foot = site.edge_of(stairs.to).origin;
  // A cell is longer than a storey is high, so each tread is at least a voxel deep.
  const int run = head.along(foot), drop = head.origin.y - foot.y, riser = site.within(20);
  const int steps = (drop + riser - 1) / riser;
  std::vector<VoxelBox> treads;
  for (int step = 0; step < steps; ++step) {
    const int level = -(drop * (step + 1) / steps);
    treads.push_back(head.box(run * step / steps, run * (step + 1) / steps, half_width, level, level + headroom));
  }
  return treads;
}

void carve(Site& site) {
  const Plan& plan = site.plan;
  const VoxelCoord end{site.voxels(plan.grid.size.x), site.voxels(plan.grid.size.y), site.voxels(plan.grid.size.z)};
  site.box("rock", {{}, end}, rock);
  site.put("bedrock", AnchorObject{site.metres({end.x, 1, end.z})}, {});
  for (const Room& room : plan.rooms) carve_room(room, site);
  for (const Link& link : plan.links) {
    if (link.kind == LinkKind::secret_wall) continue;
    for (const Mouth& mouth : {link.from, link.to}) {
      if (plan.rooms[mouth.room].kind == RoomKind::corridor) site.box("corridor", arm_of(mouth, site), digging);
    }
    if (link.kind != LinkKind::stairs) continue;
    for (const VoxelBox& tread : treads_of(link, site)) site.box("stairs", tread, digging);
  }
}

}  // namespace brickyard::dungeon
