#pragma once

#include <memory>
#include <optional>
#include <span>

#include "runtime/debris/debris.hpp"
#include "runtime/debris/pose.hpp"
#include "runtime/query/ray.hpp"

namespace brickyard {

/// A piece of debris, and where it is.
struct PosedPiece {
  std::shared_ptr<const Debris> debris;
  Pose pose;

  [[nodiscard]] Extents extents(double voxel_size) const { return pose.around(debris->bounds, voxel_size); }
  /// Whether a ray in the world's voxels comes near its bounds. Unlike a hit that grazes an edge, that does not depend
  /// on how the piece is stored, so a command may rest on it.
  [[nodiscard]] bool is_near(const Ray& ray, double voxel_size) const;
};

/// Where a ray met a piece.
struct PieceHit {
  DebrisId debris{};
  VoxelCoord voxel;         ///< In the piece's own space.
  Face face = Face::pos_x;  ///< In the piece's own space.
  glm::dvec3 normal{0};     ///< Of that face, on the ray's axes.
  double distance = 0;
  HitSurface surface;
};

// With `firm`, a ray passes through the fluids and billboards of that table, as a bullet does.

/// The closest hit of a ray that is given in the piece's own voxels.
[[nodiscard]] std::optional<PieceHit> cast_ray(const Debris& debris, const Ray& ray,
                                               const MaterialTable* firm = nullptr);
/// The closest hit of a ray that is given in the world's voxels, as for the world's grid.
[[nodiscard]] std::optional<PieceHit> cast_ray(std::span<const PosedPiece> pieces, const Ray& ray, double voxel_size,
                                               const MaterialTable* firm = nullptr);

}  // namespace brickyard
