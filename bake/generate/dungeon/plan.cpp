#include "bake/generate/dungeon/plan.hpp"

#include <algorithm>

#include "bake/generate/dungeon/planning.hpp"

namespace brickyard::dungeon {
namespace {

/// Adds a floor, with the stairs to it from the room that is the goal so far.
void append_floor(RoomGraph floor, const std::vector<FloorBrief>& briefs, Plan& plan) {
  const int first = static_cast<int>(plan.rooms.size()), number = floor.rooms.front().floor;
  if (number > 0) {
    const Cell head = briefs[number - 1].departure, foot = briefs[number].arrival;
    const glm::ivec2 heading = (foot - head) / 2;
    plan.links.push_back({LinkKind::stairs, {plan.goal, head, heading}, {first, foot, -heading}});
  }
  for (Link& link : floor.links) {
    link.from.room += first;
    link.to.room += first;
    plan.links.push_back(link);
  }
  for (Room& room : floor.rooms) {
    if (room.cells.contains(briefs[number].departure)) plan.goal = static_cast<int>(plan.rooms.size());
    plan.rooms.push_back(std::move(room));
  }
}

void measure_depths(Plan& plan) {
  std::vector<std::vector<int>> beyond(plan.rooms.size());
  for (const Link& link : plan.links) {
    if (link.kind == LinkKind::secret_wall && !plan.rooms[link.to.room].is_secret) continue;
    beyond[link.from.room].push_back(link.to.room);
    beyond[link.to.room].push_back(link.from.room);
  }
  std::vector<int> reached = {0};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const int from = reached[next];
    for (const int room : beyond[from]) {
      if (room == 0 || plan.rooms[room].depth > 0) continue;
      plan.rooms[room].depth = plan.rooms[from].depth + 1;
      reached.push_back(room);
    }
  }
}

}  // namespace

Plan plan_of(const DungeonObject& keys) {
  Plan plan;
  plan.grid = DungeonGrid(keys);
  const std::vector<FloorBrief> briefs = plan_world(keys, plan.grid);
  for (int floor = 0; floor < plan.grid.floors; ++floor) {
    RoomGraph graph = lay_out_floor(keys, plan.grid, briefs[floor], floor);
    weave_graph(keys, plan.grid, briefs[floor], graph);
    append_floor(std::move(graph), briefs, plan);
  }
  measure_depths(plan);
  choose_forms(keys, plan);
  choose_styles(keys, plan);
  return plan;
}

}  // namespace brickyard::dungeon
