#pragma once

#include "runtime/world/command.hpp"

namespace brickyard {

/// The voxels that a shot passes, one face at a time. It is all in integers, so the path is the same on every
/// machine, and the same whether it steps by voxels or leaps over larger cells. Where it meets an edge, it crosses x
/// before y before z.
class BulletPath {
 public:
  explicit BulletPath(const Shot& shot);

  [[nodiscard]] VoxelCoord voxel() const { return voxel_; }
  /// The face through which it came into the voxel. In the first, it is the one that looks most nearly back.
  [[nodiscard]] Face entered() const { return entered_; }
  /// Whether it is past its range, or has left `bounds` for good.
  [[nodiscard]] bool spent(const VoxelBox& bounds) const;

  /// Moves to the first voxel beyond the cell of the grid with this edge, which is a power of two.
  void leave_cell(int edge);

 private:
  glm::i64vec3 speed_;     // The direction, without its signs.
  glm::i64vec3 to_first_;  // How far the first voxel's far side is on each axis, in points.
  glm::ivec3 step_;
  VoxelCoord start_, voxel_;
  std::int64_t range_;
  Face entered_;
};

}  // namespace brickyard
