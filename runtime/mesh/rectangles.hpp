#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "runtime/mesh/cell_layers.hpp"

namespace brickyard {

/// A bit for each cell of a layer: row v, bit u, along the height and the width of its quads. The rows just below
/// and above the layer are empty.
class SheetMask {
 public:
  static constexpr int edge = CellLayers::edge;

  std::uint32_t& operator[](int v) { return rows_[v + margin]; }
  std::uint32_t operator[](int v) const { return rows_[v + margin]; }
  /// Rows `2 * pair` and the next, so that the cell u + 32v is bit `cell % 64` of pair `cell / 64`.
  [[nodiscard]] std::uint64_t pair(int pair) const {
    std::uint64_t rows = 0;
    std::memcpy(&rows, &rows_[2 * pair + margin], sizeof rows);
    return rows;
  }
  void keep_of_pair(int pair, std::uint64_t kept) {
    kept &= this->pair(pair);
    std::memcpy(&rows_[2 * pair + margin], &kept, sizeof kept);
  }
  /// A bit for each pair that has any.
  [[nodiscard]] std::uint32_t pairs() const {
    std::uint32_t found = 0;
    for (int i = 0; i < edge / 2; ++i) found |= std::uint32_t{pair(i) != 0} << i;
    return found;
  }

 private:
  static constexpr int margin = 8;  // Keeps the rows aligned for vector instructions.
  alignas(32) std::array<std::uint32_t, edge + 2 * margin> rows_{};
};

/// Faces, and which of them may share a quad with the one to their left, and with the one below.
struct JoinedFaces {
  SheetMask faces, left, below;
};

struct Rectangle {
  std::uint16_t cell = 0;                   ///< Its highest.
  std::uint16_t to_left = 0, downward = 0;  ///< How many more cells it reaches.
};

/// Covers faces with rectangles. Joined faces make runs in each row, and a run grows on the one below if both have
/// the same ends and are joined all along. That is decided for all runs at once, so no branch has to guess at it.
class Rectangles {
 public:
  void find(const JoinedFaces& joined) {
    for (int v = 0; v < SheetMask::edge; ++v) {
      const std::uint32_t faces = joined.faces[v], goes_on = joined.left[v] >> 1;
      const std::uint32_t unlike = joined.left[v] ^ joined.left[v - 1];
      const std::uint32_t flaws = ~joined.below[v] | unlike | unlike >> 1;
      // A sum carries each flaw along its run, to the last face.
      grown_[v] = faces & ~goes_on & ~(((flaws & goes_on) + goes_on) | flaws);
      starts_[v] = faces & ~joined.left[v];
    }
    for (int v = 0; v < SheetMask::edge; ++v) corners_[v] = joined.faces[v] & ~(joined.left[v] >> 1) & ~grown_[v + 1];
    count_rows();
  }

  /// Writes the rectangles, and returns their end.
  Rectangle* list(Rectangle* next) const {
    for_each_bit(corners_.pairs(), [&](int pair) {
      const std::uint64_t starts = starts_.pair(pair), grown = grown_.pair(pair);
      for_each_bit(corners_.pair(pair), [&](int bit) {
        const int cell = pair * 64 + bit, rows_below = rows_below_[cell] & -static_cast<int>(grown >> bit & 1);
        *next++ = {static_cast<std::uint16_t>(cell), static_cast<std::uint16_t>(std::countl_zero(starts << (63 - bit))),
                   static_cast<std::uint16_t>(rows_below)};
      });
    });
    return next;
  }

 private:
  using Counts [[gnu::vector_size(16)]] = std::int8_t;
  using Quarters [[gnu::vector_size(16)]] = std::uint32_t;

  void count_rows() {
    constexpr Counts bits = {1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128};
    const std::uint32_t pairs = grown_.pairs();
    std::array<Counts, 2> counts{};
    for (int v = 2 * std::countr_zero(pairs); v < 2 * (32 - std::countl_zero(pairs)); ++v) {
      const auto row = std::bit_cast<Counts>(Quarters{grown_[v]});
      const Counts low = __builtin_shufflevector(row, row, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
      const Counts high = __builtin_shufflevector(row, row, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3);
      counts = {(counts[0] + 1) & ((low & bits) == bits), (counts[1] + 1) & ((high & bits) == bits)};
      for (int half = 0; half < 2; ++half)
        std::memcpy(&rows_below_[v * SheetMask::edge + half * 16], &counts[half], 16);
    }
  }

  SheetMask starts_, grown_, corners_;  // The first face of each run, and the last of some.
  std::array<std::uint8_t, std::size_t{SheetMask::edge} * SheetMask::edge> rows_below_{};  // Of those that are grown.
};

}  // namespace brickyard
