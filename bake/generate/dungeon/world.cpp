#include <algorithm>

#include "bake/generate/dungeon/cell_map.hpp"
#include "bake/generate/dungeon/dice.hpp"
#include "bake/generate/dungeon/planning.hpp"

namespace brickyard::dungeon {
namespace {

/// From the arrival to each cell, around the flights. What cannot be reached stays vacant.
CellMap distances_on(const FloorBrief& brief, glm::ivec2 cells) {
  CellMap distances(cells, brief.flights);
  distances.set(brief.arrival, 0);
  std::vector<Cell> reached = {brief.arrival};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Cell from = reached[next];
    for (const glm::ivec2 heading : headings) {
      if (distances[from + heading] != CellMap::vacant) continue;
      distances.set(from + heading, distances[from] + 1);
      reached.push_back(from + heading);
    }
  }
  return distances;
}

/// Every way out of every cell, with those that are far from the arrival first, give or take two cells.
std::vector<Mouth> departures_from(const FloorBrief& brief, glm::ivec2 cells, Dice& dice) {
  const CellMap distances = distances_on(brief, cells);
  std::vector<Mouth> ways;
  CellMap ranks(cells, {});
  distances.all().for_each([&](Cell cell) {
    if (distances[cell] <= 0) return;
    ranks.set(cell, distances[cell] + dice.between(0, 2));
    for (const glm::ivec2 heading : headings) ways.push_back({.cell = cell, .heading = heading});
  });
  dice.shuffle(ways);
  std::ranges::stable_sort(ways, std::greater(), [&](const Mouth& way) { return ranks[way.cell]; });
  return ways;
}

/// Stairs fit if they stay in the grid, pass no other flight, and cut no cell of this floor off. One flight alone
/// cannot cut the floor below.
bool stairs_fit(const Mouth& head, FloorBrief brief, glm::ivec2 cells) {
  const CellMap taken(cells, brief.flights);
  if (taken[head.ahead()] != CellMap::vacant || head.ahead() == brief.arrival) return false;
  if (!taken.all().contains(head.ahead() + head.heading)) return false;
  brief.flights.push_back(head.ahead());
  return distances_on(brief, cells).count_vacant(taken.all()) == 0;
}

}  // namespace

std::vector<FloorBrief> plan_world(const DungeonObject& keys, const DungeonGrid& grid) {
  std::vector<FloorBrief> briefs(grid.floors);
  for (int floor = 0; floor < grid.floors; ++floor) {
    Dice dice(keys.seed, Stage::world, floor);
    FloorBrief& brief = briefs[floor];
    if (floor == 0) {
      const int side = dice.between(0, 1);
      brief.arrival[side] = dice.between(0, grid.cells[side] - 1);
      brief.arrival[1 - side] = dice.between(0, 1) * (grid.cells[1 - side] - 1);
    }
    const std::vector<Mouth> ways = departures_from(brief, grid.cells, dice);
    const bool is_last = floor + 1 == grid.floors;
    // Some stairs always fit: those beside the flight from above, since a grid is at least three cells wide.
    const Mouth way =
        *std::ranges::find_if(ways, [&](const Mouth& it) { return is_last || stairs_fit(it, brief, grid.cells); });
    brief.departure = way.cell;
    if (is_last) break;
    brief.flights.push_back(way.ahead());
    briefs[floor + 1] = {.arrival = way.ahead() + way.heading, .flights = {way.ahead()}};
  }
  return briefs;
}

}  // namespace brickyard::dungeon
