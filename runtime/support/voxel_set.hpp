#pragma once

#include <map>

#include "formats/voxel/brick_mask.hpp"

namespace brickyard {

/// Any voxels, as a mask for each brick that has some, in order of the bricks.
class VoxelSet {
 public:
  [[nodiscard]] auto begin() const { return bricks_.begin(); }
  [[nodiscard]] auto end() const { return bricks_.end(); }
  [[nodiscard]] bool empty() const { return bricks_.empty(); }
  [[nodiscard]] std::size_t bricks() const { return bricks_.size(); }
  [[nodiscard]] BrickMask cells(BrickCoord at) const;
  [[nodiscard]] std::uint64_t count() const;
  [[nodiscard]] VoxelBox bounds() const;
  /// The lowest cell of the first brick of a set that has any.
  [[nodiscard]] VoxelCoord first() const { return first_voxel(begin()->first) + offset_of(begin()->second.first()); }

  void add(BrickCoord at, const BrickMask& cells) {
    if (cells.any()) bricks_[at] |= cells;
  }
  void add(const VoxelBox& box);
  /// Takes out the voxels that are face-connected to `seed`, which is one of them.
  VoxelSet take_connected(VoxelCoord seed);

 private:
  std::map<BrickCoord, BrickMask> bricks_;
};

/// The cells of a brick that are among `cells` or share a face with one.
[[nodiscard]] constexpr BrickMask dilated(const BrickMask& cells) {
  constexpr std::uint64_t first_column = BrickMask::first_column;
  return BrickMask::generate([&](int z) {
    const std::uint64_t word = cells.words[z];
    return word | (word << 1 & ~first_column) | (word & ~first_column) >> 1 | word << 8 | word >> 8 |
           (z > 0 ? cells.words[z - 1] : 0) | (z < 7 ? cells.words[z + 1] : 0);
  });
}

/// The cells with no other just before them on any axis. Each connected group has one, and most have few.
[[nodiscard]] constexpr BrickMask corners_of(const BrickMask& cells) {
  return cells - cells.beyond(Face::neg_x, {}) - cells.beyond(Face::neg_y, {}) - cells.beyond(Face::neg_z, {});
}

/// The cells of the brick across `face` that touch `cells`.
[[nodiscard]] constexpr BrickMask touching_across(Face face, const BrickMask& cells) {
  return BrickMask{}.beyond(opposite(face), cells);
}

}  // namespace brickyard
