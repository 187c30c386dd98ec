#include <algorithm>
#include <set>

#include "bake/generate/dungeon/cell_map.hpp"
#include "bake/generate/dungeon/dice.hpp"
#include "bake/generate/dungeon/planning.hpp"

namespace brickyard::dungeon {
namespace {

/// Only dead ends of the tree become secret, so no other room needs a breach. Small ones come first.
void hide_rooms(int count, Cell departure, RoomGraph& tree, Dice& dice) {
  std::vector<bool> leads_on(tree.rooms.size());
  for (const Link& link : tree.links) leads_on[link.from.room] = true;
  std::vector<Link*> ends;
  for (Link& link : tree.links) {
    if (!leads_on[link.to.room] && !tree.rooms[link.to.room].cells.contains(departure)) ends.push_back(&link);
  }
  dice.shuffle(ends);
  std::ranges::stable_sort(ends, {}, [&](const Link* link) { return tree.rooms[link->to.room].cells.area(); });
  ends.resize(std::min<std::size_t>(ends.size(), count));
  for (Link* link : ends) {
    link->kind = LinkKind::secret_wall;
    tree.rooms[link->to.room].is_secret = true;
  }
}

/// A door for each side that two open rooms share.
std::vector<Link> possible_doors(const RoomGraph& graph, glm::ivec2 cells) {
  CellMap owners(cells, {});
  for (int room = 0; room < std::ssize(graph.rooms); ++room) {
    if (!graph.rooms[room].is_secret) graph.rooms[room].cells.for_each([&](Cell at) { owners.set(at, room); });
  }
  std::vector<Link> doors;
  owners.all().for_each([&](Cell at) {
    for (const glm::ivec2 heading : headings) {
      const int own = owners[at], other = owners[at + heading];
      if (own >= 0 && other > own) doors.push_back({.from = {own, at, heading}, .to = {other, at + heading, -heading}});
    }
  });
  return doors;
}

void close_loops(const DungeonObject& keys, glm::ivec2 cells, RoomGraph& graph, Dice& dice) {
  constexpr double hidden_share = 0.25;
  std::set<std::pair<int, int>> decided;
  for (const Link& link : graph.links) decided.emplace(link.from.room, link.to.room);
  std::vector<Link> doors = possible_doors(graph, cells);
  dice.shuffle(doors);
  for (Link& link : doors) {
    if (!decided.emplace(link.from.room, link.to.room).second) continue;
    const bool is_made = dice.chance(keys.loops), is_hidden = dice.chance(hidden_share);
    if (is_hidden && keys.secrets > 0) link.kind = LinkKind::secret_wall;
    if (is_made) graph.links.push_back(link);
  }
}

}  // namespace

void weave_graph(const DungeonObject& keys, const DungeonGrid& grid, const FloorBrief& brief, RoomGraph& graph) {
  Dice dice(keys.seed, Stage::graph, graph.rooms.front().floor);
  hide_rooms(keys.secrets, brief.departure, graph, dice);
  close_loops(keys, grid.cells, graph, dice);
}

}  // namespace brickyard::dungeon
