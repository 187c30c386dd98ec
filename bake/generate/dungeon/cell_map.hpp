#pragma once

#include <array>
#include <vector>

#include "bake/generate/dungeon/plan.hpp"

namespace brickyard::dungeon {

inline constexpr std::array<glm::ivec2, 4> headings = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// A number for each cell of a floor.
class CellMap {
 public:
  static constexpr int vacant = -1, barred = -2;

  /// All is vacant but the flights, and what lies outside.
  CellMap(glm::ivec2 cells, const std::vector<Cell>& flights) : all_{{0, 0}, cells}, values_(all_.area(), vacant) {
    for (const Cell flight : flights) set(flight, barred);
  }

  [[nodiscard]] const Rectangle& all() const { return all_; }
  [[nodiscard]] int operator[](Cell at) const { return all_.contains(at) ? values_[index(at)] : barred; }
  void set(Cell at, int value) { values_[index(at)] = value; }
  [[nodiscard]] bool is_vacant(const Rectangle& cells) const { return count_vacant(cells) == cells.area(); }
  [[nodiscard]] int count_vacant(const Rectangle& cells) const {
    int count = 0;
    cells.for_each([&](Cell at) { count += (*this)[at] == vacant ? 1 : 0; });
    return count;
  }

 private:
  [[nodiscard]] int index(Cell at) const { return at.y * all_.high.x + at.x; }

  Rectangle all_;
  std::vector<int> values_;
};

}  // namespace brickyard::dungeon
