#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "formats/voxel/coordinates.hpp"

namespace brickyard {

/// Calls `visit` with the position of each set bit, lowest first.
template <class Visit>
void for_each_bit(std::uint64_t word, Visit&& visit) {
  for (; word != 0; word &= word - 1) visit(std::countr_zero(word));
}

/// The bits from `first` up to, but not including, `end`; both are 0 to 64.
constexpr std::uint64_t bit_range(int first, int end) {
  return first >= end ? 0 : ~std::uint64_t{0} >> (64 - (end - first)) << first;
}

/// A bit for each cell of a brick, or for each slot of a chunk: word z, bit x + 8y.
struct BrickMask {
  /// In one word, the cells with x = 0, and those with y = 0.
  static constexpr std::uint64_t first_column = 0x0101010101010101, first_row = 0xff;

  std::array<std::uint64_t, 8> words{};

  template <class Word>
  [[nodiscard]] static constexpr BrickMask generate(Word&& word) {
    BrickMask mask;
    for (int z = 0; z < 8; ++z) mask.words[z] = word(z);
    return mask;
  }
  [[nodiscard]] static constexpr BrickMask full() { return ~BrickMask{}; }
  [[nodiscard]] static constexpr BrickMask only(int cell) {
    return generate([&](int z) { return z == cell >> 6 ? std::uint64_t{1} << (cell & 63) : 0; });
  }
  /// The voxels of `brick` that lie in `box`.
  [[nodiscard]] static BrickMask of(const VoxelBox& box, BrickCoord brick) {
    const glm::ivec3 low = glm::clamp(box.min - first_voxel(brick), 0, 8);
    const glm::ivec3 high = glm::clamp(box.max - first_voxel(brick), 0, 8);
    const std::uint64_t layer = bit_range(low.x, high.x) * first_column & bit_range(low.y * 8, high.y * 8);
    return generate([&](int z) { return z >= low.z && z < high.z ? layer : 0; });
  }
  /// The 64 cells that lie on one face.
  [[nodiscard]] static constexpr BrickMask side(Face face) { return BrickMask{}.beyond(face, full()); }

  [[nodiscard]] constexpr bool test(int cell) const { return (words[cell >> 6] >> (cell & 63) & 1) != 0; }
  constexpr void set(int cell) { words[cell >> 6] |= std::uint64_t{1} << (cell & 63); }
  constexpr void reset(int cell) { words[cell >> 6] &= ~(std::uint64_t{1} << (cell & 63)); }

  /// All words united: the shadow along z.
  [[nodiscard]] constexpr std::uint64_t shadow() const {
    std::uint64_t all = 0;
    for (const std::uint64_t word : words) all |= word;
    return all;
  }
  [[nodiscard]] constexpr bool any() const { return shadow() != 0; }
  [[nodiscard]] constexpr bool none() const { return !any(); }
  [[nodiscard]] constexpr bool all() const { return (~*this).none(); }
  [[nodiscard]] constexpr int count() const {
    int count = 0;
    for (const std::uint64_t word : words) count += std::popcount(word);
    return count;
  }
  /// The lowest cell of a mask that has any.
  [[nodiscard]] constexpr int first() const {
    int z = 0;
    while (words[z] == 0) ++z;
    return z * 64 + std::countr_zero(words[z]);
  }
  /// The least box around the cells of a mask that has any, placed at `brick`.
  [[nodiscard]] VoxelBox bounds(BrickCoord brick) const {
    const std::uint64_t flat = shadow();
    std::uint64_t along_x = flat | flat >> 32;
    along_x |= along_x >> 16;
    along_x = (along_x | along_x >> 8) & first_row;
    int top = 8;
    while (words[top - 1] == 0) --top;
    const VoxelCoord origin = first_voxel(brick);
    return {origin + glm::ivec3(std::countr_zero(along_x), std::countr_zero(flat) / 8, first() / 64),
            origin + glm::ivec3(64 - std::countl_zero(along_x), 8 - std::countl_zero(flat) / 8, top)};
  }
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (int z = 0; z < 8; ++z) for_each_bit(words[z], [&](int bit) { visit(z * 64 + bit); });
  }

  /// The cells whose neighbour across `face` is set, where `next` is the brick across that face.
  [[nodiscard]] constexpr BrickMask beyond(Face face, const BrickMask& next) const {
    constexpr std::uint64_t last_column = first_column << 7;
    switch (face) {
      case Face::pos_x:
        return generate([&](int z) { return (words[z] >> 1 & ~last_column) | (next.words[z] << 7 & last_column); });
      case Face::neg_x:
        return generate([&](int z) { return (words[z] << 1 & ~first_column) | (next.words[z] >> 7 & first_column); });
      case Face::pos_y: return generate([&](int z) { return words[z] >> 8 | next.words[z] << 56; });
      case Face::neg_y: return generate([&](int z) { return words[z] << 8 | next.words[z] >> 56; });
      case Face::pos_z: return generate([&](int z) { return z < 7 ? words[z + 1] : next.words[0]; });
      case Face::neg_z: return generate([&](int z) { return z > 0 ? words[z - 1] : next.words[7]; });
    }
    return {};
  }

  friend constexpr BrickMask operator~(const BrickMask& a) {
    return generate([&](int z) { return ~a.words[z]; });
  }
  friend constexpr BrickMask operator&(const BrickMask& a, const BrickMask& b) {
    return generate([&](int z) { return a.words[z] & b.words[z]; });
  }
  friend constexpr BrickMask operator|(const BrickMask& a, const BrickMask& b) {
    return generate([&](int z) { return a.words[z] | b.words[z]; });
  }
  friend constexpr BrickMask operator^(const BrickMask& a, const BrickMask& b) {
    return generate([&](int z) { return a.words[z] ^ b.words[z]; });
  }
  /// The cells of `a` that are not in `b`.
  friend constexpr BrickMask operator-(const BrickMask& a, const BrickMask& b) { return a & ~b; }
  constexpr BrickMask& operator&=(const BrickMask& other) { return *this = *this & other; }
  constexpr BrickMask& operator|=(const BrickMask& other) { return *this = *this | other; }
  constexpr BrickMask& operator-=(const BrickMask& other) { return *this = *this - other; }
  friend constexpr bool operator==(const BrickMask& a, const BrickMask& b) { return (a ^ b).none(); }
};

/// A set of a chunk's slots.
using SlotMask = BrickMask;

}  // namespace brickyard
