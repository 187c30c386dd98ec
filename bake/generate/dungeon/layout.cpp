#include <algorithm>

#include "bake/generate/dungeon/cell_map.hpp"
#include "bake/generate/dungeon/dice.hpp"
#include "bake/generate/dungeon/planning.hpp"

namespace brickyard::dungeon {
namespace {

/// Fills a floor with rooms, and then takes dead ends away. Room n > 0 is entered by link n - 1.
class FloorGrower {
 public:
  FloorGrower(const DungeonObject& keys, const DungeonGrid& grid, const FloorBrief& brief, int floor)
      : keys_(keys),
        brief_(brief),
        floor_(floor),
        has_goal_(floor + 1 == grid.floors),
        dice_(keys.seed, Stage::layout, floor),
        owners_(grid.cells, brief.flights) {}

  /// Each step uses up a side of a cell, and the cells hang together, so it ends with all of them taken.
  void grow() {
    constexpr double winding = 0.7;
    add_room(brief_.arrival, RoomKind::chamber);
    while (!frontier_.empty()) {
      const std::size_t among = dice_.chance(winding) ? 3 : frontier_.size();
      const Mouth from = dice_.take(frontier_, among);
      if (owners_[from.ahead()] != CellMap::vacant) continue;
      tree_.links.push_back({.from = from, .to = {static_cast<int>(tree_.rooms.size()), from.ahead(), -from.heading}});
      add_room(from.ahead(), kind_after(from));
    }
  }

  /// It spares the way to the departure, and as many dead ends as there are to be secrets.
  RoomGraph pruned() {
    std::vector<int> children(tree_.rooms.size()), ends;
    for (const Link& link : tree_.links) ++children[link.from.room];
    const auto note_end = [&](int room) {
      if (room != 0 && children[room] == 0 && room != owners_[brief_.departure]) ends.push_back(room);
    };
    for (int room = 0; room < std::ssize(children); ++room) note_end(room);

    std::vector<bool> is_gone(children.size());
    const int cells = owners_.all().area() - static_cast<int>(brief_.flights.size());
    for (int taken = cells; taken > keys_.density * cells && std::ssize(ends) > keys_.secrets;) {
      const int room = dice_.take(ends, ends.size()), parent = tree_.links[room - 1].from.room;
      is_gone[room] = true;
      taken -= tree_.rooms[room].cells.area();
      --children[parent];
      note_end(parent);
    }
    // A corridor leads somewhere.
    for (const int room : ends) tree_.rooms[room].kind = std::max(tree_.rooms[room].kind, RoomKind::chamber);
    return without(is_gone);
  }

 private:
  RoomKind kind_after(const Mouth& from) {
    if (from.ahead() == brief_.departure) return has_goal_ ? RoomKind::hall : RoomKind::chamber;
    if (dice_.chance(tree_.rooms[from.room].kind == RoomKind::corridor ? 0.35 : 0.55)) return RoomKind::corridor;
    return dice_.chance(0.4) ? RoomKind::hall : RoomKind::chamber;
  }

  /// Vacant cells around one, or that alone if no hall fits. The square is listed more often, since it seldom fits.
  Rectangle hall_at(Cell cell) {
    std::vector<glm::ivec2> sizes = {{2, 2}, {2, 2}, {2, 2}, {2, 1}, {1, 2}, {3, 1}, {1, 3}};
    dice_.shuffle(sizes);
    for (const glm::ivec2 size : sizes) {
      std::vector<Rectangle> fitting;
      Rectangle{cell - size + 1, cell + 1}.for_each([&](Cell low) {
        if (owners_.is_vacant({low, low + size})) fitting.push_back({low, low + size});
      });
      if (!fitting.empty()) return dice_.take(fitting, fitting.size());
    }
    return {cell, cell + 1};
  }

  void add_room(Cell cell, RoomKind kind) {
    const Rectangle cells = kind == RoomKind::hall ? hall_at(cell) : Rectangle{cell, cell + 1};
    const int room = static_cast<int>(tree_.rooms.size());
    tree_.rooms.push_back({floor_, cells, cells.area() == 1 ? std::min(kind, RoomKind::chamber) : kind});
    cells.for_each([&](Cell at) { owners_.set(at, room); });
    std::vector<Mouth> ways;
    cells.for_each([&](Cell at) {
      for (const glm::ivec2 heading : headings) {
        if (owners_[at + heading] == CellMap::vacant) ways.push_back({room, at, heading});
      }
    });
    dice_.shuffle(ways);
    frontier_.insert(frontier_.end(), ways.begin(), ways.end());
  }

  [[nodiscard]] RoomGraph without(const std::vector<bool>& is_gone) const {
    RoomGraph kept;
    std::vector<int> numbers;
    for (std::size_t room = 0; room < is_gone.size(); ++room) {
      numbers.push_back(static_cast<int>(kept.rooms.size()));
      if (!is_gone[room]) kept.rooms.push_back(tree_.rooms[room]);
    }
    for (Link link : tree_.links) {
      if (is_gone[link.to.room]) continue;
      link.from.room = numbers[link.from.room];
      link.to.room = numbers[link.to.room];
      kept.links.push_back(link);
    }
    return kept;
  }

  const DungeonObject& keys_;
  const FloorBrief& brief_;
  int floor_;
  bool has_goal_;
  Dice dice_;
  CellMap owners_;
  std::vector<Mouth> frontier_;
  RoomGraph tree_;
};

}  // namespace

RoomGraph lay_out_floor(const DungeonObject& keys, const DungeonGrid& grid, const FloorBrief& brief, int floor) {
  FloorGrower grower(keys, grid, brief, floor);
  grower.grow();
  return grower.pruned();
}

}  // namespace brickyard::dungeon
