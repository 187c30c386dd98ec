#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "formats/voxel/brick_mask.hpp"
#include "formats/voxel/crack_plane.hpp"
#include "formats/voxel/look.hpp"

namespace brickyard {

/// For each cell of a brick, an index into some palette.
using CellIndices = std::array<std::uint16_t, brick_voxels>;

/// A key for each cell of a brick. One key costs no memory. More take a palette, and a mask for each bit of the
/// index into it, so that all cells of one key are found a word at a time.
class CellKeys {
 public:
  explicit CellKeys(std::uint64_t key = 0) : only_(key) {}
  /// Each of `cells` takes the key that `indices` picks for it. Other cells take any of the keys.
  CellKeys(std::span<const std::uint64_t> palette, const CellIndices& indices, const BrickMask& cells);

  [[nodiscard]] bool uniform() const { return words_.empty(); }
  [[nodiscard]] std::uint64_t at(int cell) const {
    if (uniform()) return only_;
    std::size_t index = 0;
    for (std::size_t bit = 0; bit < width(); ++bit) index |= (words_[bit * 8 + (cell >> 6)] >> (cell & 63) & 1) << bit;
    return palette()[index];
  }
  /// Every key that a cell has, and perhaps some that none has any more.
  [[nodiscard]] std::span<const std::uint64_t> possible() const { return uniform() ? std::span(&only_, 1) : palette(); }
  /// The words of a mask for each bit of the cells' indices into `possible`, lowest first.
  [[nodiscard]] std::span<const std::uint64_t> index_masks() const {
    return std::span(words_).first(uniform() ? 0 : width() * 8);
  }
  /// Calls `visit(key, cells)` once for each key that some of `within` has.
  template <class Visit>
  void for_each(const BrickMask& within, Visit&& visit) const {
    if (uniform()) {
      if (within.any()) visit(only_, within);
      return;
    }
    for (std::size_t index = 0; index < palette().size(); ++index) {
      if (const BrickMask cells = cells_of(index, within); cells.any()) visit(palette()[index], cells);
    }
  }
  /// Gives `cells` the key. Of the other cells, only those in `live` keep theirs.
  void set(const BrickMask& cells, std::uint64_t key, const BrickMask& live);
  /// The same for several keys at once, which are all different. Each of `cells` takes the one that `indices` picks.
  void set(const BrickMask& cells, std::span<const std::uint64_t> keys, const CellIndices& indices,
           const BrickMask& live);

  [[nodiscard]] std::size_t heap_bytes() const { return words_.capacity() * sizeof(std::uint64_t); }
  /// Whether both are stored alike, which is more than having the same keys.
  [[nodiscard]] bool identical(const CellKeys& other) const { return only_ == other.only_ && words_ == other.words_; }

 private:
  [[nodiscard]] std::size_t width() const { return only_; }
  [[nodiscard]] std::span<const std::uint64_t> palette() const { return std::span(words_).subspan(width() * 8); }
  [[nodiscard]] BrickMask cells_of(std::size_t index, BrickMask cells) const {
    for (std::size_t bit = 0; bit < width(); ++bit) {
      const std::uint64_t flip = (index >> bit & 1) - 1;
      cells &= BrickMask::generate([&](int z) { return words_[bit * 8 + z] ^ flip; });
    }
    return cells;
  }
  void write_index(const BrickMask& cells, std::size_t index);
  void make_room(const BrickMask& kept);

  std::uint64_t only_;                // The key of all cells, or else the number of index masks.
  std::vector<std::uint64_t> words_;  // The index masks, then the palette.
};

constexpr std::uint64_t key_of(Look look) { return look.key(); }
constexpr std::uint64_t key_of(CrackPlane plane) { return plane.code(); }

template <class Value>
constexpr Value from_key(std::uint64_t key) {
  if constexpr (std::is_same_v<Value, Look>) {
    return {static_cast<MaterialId>(key >> 24), Color::hex(static_cast<std::uint32_t>(key))};
  } else {
    return CrackPlane::from_code(static_cast<std::uint16_t>(key));
  }
}

/// CellKeys, read as looks or as crack planes.
template <class Value>
struct CellMap {
  CellKeys keys;

  [[nodiscard]] Value operator[](int cell) const { return from_key<Value>(keys.at(cell)); }
  /// Calls `visit(value, cells)` once for each value that some of `within` has.
  template <class Visit>
  void for_each(const BrickMask& within, Visit&& visit) const {
    keys.for_each(within, [&](std::uint64_t key, const BrickMask& cells) { visit(from_key<Value>(key), cells); });
  }
};

}  // namespace brickyard
