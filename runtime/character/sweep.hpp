#pragma once

#include <optional>
#include <span>

#include "formats/package/catalog.hpp"
#include "runtime/debris/posed_piece.hpp"

namespace brickyard {

/// All that a shape can run into. Billboards and fluids stop nothing, and a chunk that is not resident is solid.
struct Obstacles {
  const Catalog& catalog;
  const Grid& world;
  std::span<const PosedPiece> pieces;
  /// An endless floor with no surface: all below this layer of voxels is solid.
  std::optional<int> floor;
};

// Shapes and motions are in metres.

/// Its sides lie along the world's axes.
struct UprightBox {
  glm::dvec3 centre{0}, half_size{0};
};

/// The points within `radius` of a segment. With equal ends, a sphere.
struct Capsule {
  glm::dvec3 from{0}, to{0};
  double radius = 0;
};

/// Where a sweep stopped.
struct SweepHit {
  RayOutcome outcome = RayOutcome::miss;
  double fraction = 1;   ///< Of the motion. There the shape touches, and is not inside.
  glm::dvec3 normal{0};  ///< A unit, away from the obstacle. Zero if the shape began inside.
  bool began_inside = false;
  std::optional<DebrisId> debris;
  VoxelCoord voxel;  ///< At or beside the contact, in the grid of the world or the piece.
  Face face = Face::pos_y;

  [[nodiscard]] bool blocked() const { return outcome != RayOutcome::miss; }
  /// Nothing unless a voxel was hit. The obstacles are those of the sweep.
  [[nodiscard]] std::optional<HitSurface> surface(const Obstacles& obstacles) const;
};

/// A shape that is less deep in a voxel than this many voxels only touches it. So one that touches a wall slides along
/// it, and meets no seam between its voxels.
inline constexpr double touch_depth = 1e-5;

// The first contact of a moving shape. With no motion, whether it is inside anything. Numbers that are not finite, or
// past the limit of a ray's origin, miss. No sweep allocates.

[[nodiscard]] SweepHit sweep(const Obstacles& obstacles, const UprightBox& box, glm::dvec3 motion);
[[nodiscard]] SweepHit sweep(const Obstacles& obstacles, const Capsule& capsule, glm::dvec3 motion);

}  // namespace brickyard
