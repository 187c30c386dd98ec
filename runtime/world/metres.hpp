#pragma once

#include "runtime/debris/posed_piece.hpp"
#include "runtime/world/command.hpp"

namespace brickyard {

/// Makes commands from metres and plain powers. Numbers that are not finite or past a limit are refused.
class Metres {
 public:
  explicit Metres(double voxel_size) : voxel_size_(voxel_size) {}

  [[nodiscard]] Result<Point> point(glm::dvec3 position) const;
  /// The voxels whose centres are in the box that reaches from `position` by `size`.
  [[nodiscard]] Result<VoxelBox> box(glm::dvec3 position, glm::dvec3 size) const;
  /// The seed of a shot or blast comes from its other fields, so the same one always has the same effect.
  [[nodiscard]] Result<Shot> shot(glm::dvec3 from, glm::dvec3 direction, double power) const;
  [[nodiscard]] Result<Blast> blast(glm::dvec3 at, double radius, double power) const;
  [[nodiscard]] Result<PiecePose> pose(const PosedPiece& piece) const;
  /// A piece that lies within a voxel of being square to the grid is squared, so that it keeps its very shape.
  [[nodiscard]] Result<Settle> settle(const PosedPiece& piece, int drop) const;

 private:
  double voxel_size_;
};

}  // namespace brickyard
