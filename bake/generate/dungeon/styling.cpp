#include "bake/generate/dungeon/building.hpp"
#include "bake/generate/dungeon/dice.hpp"
#include "bake/generate/dungeon/planning.hpp"

namespace brickyard::dungeon {
namespace {

/// Deals each style once before any comes again.
class StyleDeck {
 public:
  StyleDeck(const std::vector<std::string>& styles, Dice dice) : styles_(styles), dice_(dice) {}

  /// Empty if there are no styles.
  std::string deal() {
    if (left_.empty()) left_ = styles_;
    return left_.empty() ? "" : dice_.take(left_, left_.size());
  }

 private:
  const std::vector<std::string>& styles_;
  std::vector<std::string> left_;
  Dice dice_;
};

/// The air that each room's style is fitted to. A corridor has a run along each axis on which it leads anywhere.
std::vector<std::array<VoxelBox, 2>> spaces_to_style(const Site& site) {
  std::vector<std::array<VoxelBox, 2>> spaces(site.plan.rooms.size());
  for (const Link& link : site.plan.links) {
    for (const Mouth& mouth : {link.from, link.to}) {
      const Room& room = site.plan.rooms[mouth.room];
      if (room.kind != RoomKind::corridor) {
        spaces[mouth.room][0] = site.air_of(room);
      } else if (link.kind != LinkKind::secret_wall) {
        VoxelBox& run = spaces[mouth.room][mouth.heading.x != 0 ? 0 : 1];
        run = run.united(arm_of(mouth, site));
      }
    }
  }
  return spaces;
}

}  // namespace

void choose_styles(const DungeonObject& keys, Plan& plan) {
  StyleDeck rooms(keys.room_styles, {keys.seed, Stage::styling, 0});
  StyleDeck corridors(keys.corridor_styles, {keys.seed, Stage::styling, 1});
  for (int floor = 0; floor < plan.grid.floors; ++floor) plan.corridor_styles.push_back(corridors.deal());
  for (Room& room : plan.rooms)
    room.style = room.kind == RoomKind::corridor ? plan.corridor_styles[room.floor] : rooms.deal();
}

void apply_styles(const DungeonObject& keys, Site& site) {
  const Plan& plan = site.plan;
  const auto dress = [&](const std::string& style, const VoxelBox& air, int room) {
    if (style.empty() || air.empty()) return;
    const std::uint32_t seed = lattice_hash(static_cast<std::uint32_t>(keys.seed), room);
    site.put(style, StyleObject{style, site.metres(air.size()), static_cast<int>(seed / 2)}, air.min);
  };
  for (const Link& link : plan.links) {
    if (link.kind != LinkKind::stairs) continue;
    const std::vector<VoxelBox> treads = treads_of(link, site);
    dress(plan.corridor_styles[plan.rooms[link.from.room].floor], treads.front().united(treads.back()), link.from.room);
  }
  const auto spaces = spaces_to_style(site);
  for (int room = 0; room < std::ssize(spaces); ++room) {
    for (const VoxelBox& air : spaces[room]) dress(plan.rooms[room].style, air, room);
  }
}

}  // namespace brickyard::dungeon
