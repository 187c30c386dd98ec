#include <set>

#include "bake/generate/dungeon/building.hpp"
#include "bake/generate/dungeon/cell_map.hpp"
#include "bake/generate/dungeon/measures.hpp"

namespace brickyard::dungeon {
namespace {

constexpr Work iron{.material = ironwork};

/// A flame, and a light that goes out with it. The light's reach grows with the cells, as the rooms do.
void kindle(const std::string& name, const VoxelBox& fire, VoxelCoord light, double intensity, Site& site) {
  const double cell = site.plan.grid.cell / 100.0;
  const std::string id = std::to_string(site.objects.size());
  site.put(name, BoxObject{site.metres(fire.size())}, fire.min, {.material = flame}).id = id;
  const LightObject keys{.color = Color::hex(0xffd2a0),
                         .intensity = intensity * cell,
                         .range = cell,
                         .size{0.2, 0.2},
                         .fitting = FittingChoice::host};
  site.put(name, keys, VoxelCoord::of(light - fire.min)).on = id;
}

/// It is set deep into the wall, and hangs above a walker's head. The light is before it, since voxels block light.
void mount_torch(const Bearing& wall, Site& site) {
  const int thick = site.within(10), out = site.within(30) + thick, arm = site.voxels(200), head = site.within(20);
  const int left = -thick / 2, right = left + thick, top = arm + thick + head;
  site.box("torch", wall.between({-out, arm, left}, {site.voxels(footing), arm + thick, right}), iron);
  kindle("torch", wall.between({-out, arm + thick, left}, {thick - out, top, right}),
         wall.at(-out - site.voxels(40), top), 0.4, site);
}

void hang_lantern(const Room& room, Cell cell, Site& site) {
  const Bearing below{site.point(site.plan.grid.middle_of(cell), room.floor)};
  const int thick = site.within(5), rim = site.within(10) / 2 + (thick > 1 ? 1 : 0);
  const int bottom = site.voxels((room.form.height + low_ceiling) / 2 - 40), top = bottom + site.within(30);
  const int ceiling = site.voxels(room.form.height + footing);
  site.box("lantern", below.between({0, top, 0}, {thick, ceiling, thick}), iron);
  kindle("lantern", below.between({-rim, bottom, -rim}, {thick + rim, top, thick + rim}),
         below.at(0, bottom - site.voxels(40)), 0.5, site);
}

void light_flight(const Link& stairs, Site& site) {
  const std::vector<VoxelBox> treads = treads_of(stairs, site);
  const glm::ivec2 aside(-stairs.from.heading.y, stairs.from.heading.x);
  for (const int quarter : {1, 3}) {
    const VoxelBox& tread = treads[treads.size() * quarter / 4];
    const Bearing across{tread.min + tread.size() / 2 * glm::ivec3(1, 0, 1), aside * (2 - quarter)};
    mount_torch({across.at(site.voxels(corridor_half_width), site.voxels(30)), across.heading}, site);
  }
}

}  // namespace

void place_lights(Site& site) {
  const Plan& plan = site.plan;
  const auto key_of = [](const Mouth& it) {
    return std::array{it.room, it.cell.x, it.cell.y, it.heading.x, it.heading.y};
  };
  std::set<std::array<int, 5>> mouths;
  for (const Link& link : plan.links) {
    mouths.insert({key_of(link.from), key_of(link.to)});
    if (link.kind == LinkKind::stairs) light_flight(link, site);
  }
  // Each cell has torches on its bare walls, or else a lantern.
  for (int index = 0; index < std::ssize(plan.rooms); ++index) {
    const Room& room = plan.rooms[index];
    const int most = room.kind == RoomKind::chamber ? 2 : 1;
    room.cells.for_each([&](Cell cell) {
      int torches = 0;
      for (const int side : {0, 2, 1, 3}) {
        const Mouth way{index, cell, headings[(side + cell.x + cell.y) % 4]};
        if (torches == most || room.cells.contains(way.ahead()) || mouths.contains(key_of(way))) continue;
        mount_torch(site.wall_of(way), site);
        ++torches;
      }
      if (torches == 0) hang_lantern(room, cell, site);
    });
  }
}

}  // namespace brickyard::dungeon
