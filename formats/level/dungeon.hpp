#pragma once

#include <optional>
#include <string>
#include <vector>

#include <glm/glm.hpp>

#include "formats/level/style.hpp"

namespace brickyard {

/// A block of rock with floors of rooms in it. docs/dungeons.md describes it.
struct DungeonObject {
  static constexpr int side_limit = 2000, floors_limit = 64, cells_limit = 4096;

  glm::dvec3 size{56, 19, 56};
  int seed = 0;
  std::optional<int> floors;  ///< If not given, as many as fit at 6 m each.
  double cell = 9;            ///< The edge of the squares on which rooms grow.
  double density = 0.8;       ///< The share of the cells that rooms and corridors take.
  double loops = 0.3;         ///< The chance of a way between two rooms that lie side by side and have none.
  int secrets = 2;            ///< The most secret rooms on a floor.
  bool lights = true;
  std::vector<std::string> room_styles{brickyard::room_styles.begin(), brickyard::room_styles.end()};
  std::vector<std::string> corridor_styles{brickyard::corridor_styles.begin(), brickyard::corridor_styles.end()};
  bool operator==(const DungeonObject&) const = default;
};

/// How a dungeon's volume is divided. Lengths are whole centimetres, and pairs are x and z.
struct DungeonGrid {
  /// Of the rock around the cells, under each floor, and over the highest.
  static constexpr int rim = 100;
  static constexpr int lowest_storey = 500, usual_storey = 600, highest_storey = 700;

  glm::ivec3 size{0};
  int cell = 0;
  glm::ivec2 cells{0};
  int floors = 0;
  int storey = 0;  ///< From one floor to the next.

  DungeonGrid() = default;
  /// No side of the dungeon is past its limit.
  explicit DungeonGrid(const DungeonObject& dungeon);

  /// Stairs take three cells in a row, and rooms need a way around them.
  [[nodiscard]] int fewest_cells() const { return floors > 1 ? 3 : 2; }
  [[nodiscard]] glm::ivec2 corner_of(glm::ivec2 at) const {
    return (glm::ivec2(size.x, size.z) - cells * cell) / 2 + at * cell;
  }
  [[nodiscard]] glm::ivec2 middle_of(glm::ivec2 at) const { return corner_of(at) + cell / 2; }
  /// The height of a floor, of which 0 is the highest.
  [[nodiscard]] int level_of(int floor) const { return rim + (floors - 1 - floor) * storey; }
};

}  // namespace brickyard
