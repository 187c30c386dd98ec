#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <glm/glm.hpp>

#include "formats/level/dungeon.hpp"

// A dungeon as plain data. Lengths are whole centimetres, so a plan is the same at every voxel size. Pairs are x and z.

namespace brickyard::dungeon {

using Cell = glm::ivec2;

/// From `low` up to, but not including, `high`.
struct Rectangle {
  glm::ivec2 low{0}, high{0};

  [[nodiscard]] glm::ivec2 size() const { return high - low; }
  [[nodiscard]] int area() const { return size().x * size().y; }
  [[nodiscard]] glm::ivec2 middle() const { return (low + high) / 2; }
  [[nodiscard]] Rectangle grown(int by) const { return {low - by, high + by}; }
  [[nodiscard]] bool contains(glm::ivec2 at) const {
    return at.x >= low.x && at.y >= low.y && at.x < high.x && at.y < high.y;
  }
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (int z = low.y; z < high.y; ++z) {
      for (int x = low.x; x < high.x; ++x) visit(Cell(x, z));
    }
  }
};

enum class RoomKind : std::uint8_t { corridor, chamber, hall };
enum class Ceiling : std::uint8_t { flat, stepped, vaulted };
enum class Pillars : std::uint8_t { none, square, round };

/// Each room holds the middles of its cells, and has a wall straight ahead of them on every side.
struct RoomForm {
  Rectangle space;
  int height = 0;    ///< Of the ceiling's highest part.
  int rounding = 0;  ///< The radius of its corners.
  Ceiling ceiling = Ceiling::flat;
  Pillars pillars = Pillars::none;
  int dais = 0;  ///< Half its width, or 0 for none.

  [[nodiscard]] bool is_round() const { return 2 * rounding == space.size().x && 2 * rounding == space.size().y; }
};

struct Room {
  int floor = 0;
  Rectangle cells;
  RoomKind kind = RoomKind::chamber;
  bool is_secret = false;
  int depth = 0;  ///< The fewest links from the start, with no breach but the one into a secret room.
  RoomForm form;
  std::string style;  ///< Empty for bare rock.
};

/// One end of a link: it leaves a room from the middle of one of its cells.
struct Mouth {
  int room = 0;
  Cell cell{0};
  glm::ivec2 heading{0};

  [[nodiscard]] Cell ahead() const { return cell + heading; }
};

enum class LinkKind : std::uint8_t { door, secret_wall, stairs };

/// Stairs lead down through the cell ahead of `from`, and a secret wall stands in the wall of `from`.
struct Link {
  LinkKind kind = LinkKind::door;
  Mouth from, to;
};

/// What the world asks of one floor.
struct FloorBrief {
  Cell arrival{0};            ///< The start, or the foot of the stairs from above.
  Cell departure{0};          ///< The head of the stairs down, or the goal.
  std::vector<Cell> flights;  ///< Stairs take them. All other cells hang together.
};

/// Links name rooms by their index.
struct RoomGraph {
  std::vector<Room> rooms;
  std::vector<Link> links;
};

/// Its first room is the start.
struct Plan : RoomGraph {
  DungeonGrid grid;
  int goal = 0;
  std::vector<std::string> corridor_styles;  ///< Of each floor, and of the stairs down from it.
};

/// Every dungeon that a level file may hold has a plan.
[[nodiscard]] Plan plan_of(const DungeonObject& keys);

}  // namespace brickyard::dungeon
