#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "bake/generate/dungeon/building.hpp"
#include "bake/generate/dungeon/measures.hpp"

namespace brickyard::dungeon {
namespace {

constexpr std::array<std::string_view, 3> room_kind_names = {"corridor", "chamber", "hall"};
constexpr std::array<std::string_view, 3> link_kind_names = {"door", "secret wall", "stairs"};

/// Markers count rooms, doors and floors from 1.
double counted(int index) { return index + 1; }

class Surveyor {
 public:
  Surveyor(const std::string& label, Site& site) : label_(label), site_(site), plan_(site.plan) {}

  /// It looks at a way out.
  void mark_spawn() {
    const Mouth& way = std::ranges::find_if(plan_.links, [](const Link& link) {
                         return link.from.room == 0 && link.kind != LinkKind::secret_wall;
                       })->from;
    const int turn = way.heading.x != 0 ? -90 * way.heading.x : 90 + 90 * way.heading.y;
    mark_point("spawn", 0, site_.middle_of(way).origin).rotation.y = turn;
  }

  void mark_rooms() {
    std::vector<std::set<int>> neighbours(plan_.rooms.size());
    for (const Link& link : plan_.links) {
      neighbours[link.from.room].insert(link.to.room + 1);
      neighbours[link.to.room].insert(link.from.room + 1);
    }
    for (int index = 0; index < std::ssize(plan_.rooms); ++index) {
      const Room& room = plan_.rooms[index];
      mark(fmt::format("room {}", index + 1), "room", room, site_.air_of(room),
           {{"id", counted(index)},
            {"kind", std::string(room_kind_names[static_cast<int>(room.kind)])},
            {"neighbours", fmt::format("{}", fmt::join(neighbours[index], " "))},
            {"secret", room.is_secret},
            {"style", room.style}});
      if (room.is_secret || index == plan_.goal)
        mark_point(room.is_secret ? "reward" : "goal", index, treasure_of(room, site_));
    }
  }

  void mark_doors() {
    for (int index = 0; index < std::ssize(plan_.links); ++index) {
      const Link& link = plan_.links[index];
      mark(fmt::format("door {}", index + 1), "door", plan_.rooms[link.from.room], volume_of(link),
           {{"id", counted(index)},
            {"kind", std::string(link_kind_names[static_cast<int>(link.kind)])},
            {"from", counted(link.from.room)},
            {"to", counted(link.to.room)},
            {"secret", link.kind == LinkKind::secret_wall}});
    }
  }

 private:
  /// A secret wall itself, or the way from the wall of one room to that of the other.
  [[nodiscard]] VoxelBox volume_of(const Link& link) const {
    if (link.kind == LinkKind::secret_wall) return secret_wall_of(link, site_);
    const Bearing start = site_.wall_of(link.from);
    const VoxelCoord end = site_.wall_of(link.to).origin;
    return start.box(0, start.along(end), site_.voxels(door_half_width), end.y - start.origin.y,
                     site_.voxels(door_sides + door_half_width));
  }

  LevelObject& mark_point(const std::string& type, int room, VoxelCoord at) {
    return mark(type, type, plan_.rooms[room], {at, at}, {{"room", counted(room)}});
  }

  LevelObject& mark(std::string name, const std::string& type, const Room& room, const VoxelBox& volume,
                    std::map<std::string, Property> properties) {
    properties.insert({{"dungeon", label_},
                       {"type", type},
                       {"floor", counted(room.floor)},
                       {"depth", static_cast<double>(room.depth)}});
    return site_.put(std::move(name), MarkerObject{site_.metres(volume.size()), std::move(properties)}, volume.min);
  }

  const std::string& label_;
  Site& site_;
  const Plan& plan_;
};

}  // namespace

void place_markers(const std::string& label, Site& site) {
  Surveyor surveyor(label, site);
  surveyor.mark_spawn();
  surveyor.mark_rooms();
  surveyor.mark_doors();
}

}  // namespace brickyard::dungeon
