#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "bake/generate/noise.hpp"

namespace brickyard::dungeon {

enum class Stage : std::uint8_t { world, layout, graph, forms, styling };

/// The random numbers of one stage on one floor. Each has its own, so a key changes no stage before the one that reads
/// it. Throw them once in a statement: the order of operands is the compiler's choice.
class Dice {
 public:
  Dice(int seed, Stage stage, int floor)
      : seed_(lattice_hash(static_cast<std::uint32_t>(seed), static_cast<int>(stage), floor)) {}

  /// Both included.
  int between(int low, int high) { return low + static_cast<int>(next() % static_cast<std::uint32_t>(high - low + 1)); }
  bool chance(double share) { return hash_fraction(next()) < share; }

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (int last = static_cast<int>(items.size()) - 1; last > 0; --last)
      std::swap(items[last], items[between(0, last)]);
  }

  /// Removes any one of the last `among` items, of which there is at least one.
  template <class Item>
  Item take(std::vector<Item>& items, std::size_t among) {
    const auto taken = items.end() - between(1, static_cast<int>(std::min(among, items.size())));
    Item item = std::move(*taken);
    items.erase(taken);
    return item;
  }

 private:
  std::uint32_t next() { return lattice_hash(seed_, thrown_++); }

  std::uint32_t seed_;
  int thrown_ = 0;
};

}  // namespace brickyard::dungeon
