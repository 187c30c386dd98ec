#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string_view>

#include "formats/voxel/material.hpp"
#include "runtime/world/grid.hpp"

namespace brickyard {

/// The points `origin + t * direction` for t from 0 to `range`, in a grid's voxels. Every distance is such a t.
struct Ray {
  static constexpr double origin_limit = 2.0 * coordinate_limit;

  glm::dvec3 origin{0};
  glm::dvec3 direction{0, 0, 1};
  double range = std::numeric_limits<double>::infinity();

  /// A ray whose distances are metres. `toward` has any length. An origin that is on a grid plane but for the
  /// rounding of its decimal digits, such as 0.15 m at 5 cm, is put on that plane.
  [[nodiscard]] static Ray in_metres(glm::dvec3 from, glm::dvec3 toward, double range, double voxel_size);
  /// Whether it has a finite direction that is not zero, a range that is not negative, and an origin within the
  /// limit. Any other ray misses.
  [[nodiscard]] bool usable() const {
    const double size = std::abs(direction.x) + std::abs(direction.y) + std::abs(direction.z);
    return size > 0 && std::isfinite(size) && range >= 0 && std::abs(origin.x) <= origin_limit &&
           std::abs(origin.y) <= origin_limit && std::abs(origin.z) <= origin_limit;
  }
};

enum class RayOutcome : std::uint8_t { miss, hit, not_resident };

/// Where a ray stopped: at a solid voxel, or at its first voxel in a chunk that is not resident.
struct RayHit {
  RayOutcome outcome = RayOutcome::miss;
  Face face = Face::pos_x;  ///< The one it entered by. In its first voxel, the one that it would have entered by.
  VoxelCoord voxel;
  double distance = 0;
  const Chunk* chunk = nullptr;  ///< Of a hit. It lasts until the grid changes.

  explicit operator bool() const { return outcome == RayOutcome::hit; }
  friend bool operator==(const RayHit&, const RayHit&) = default;
};

/// What is at a hit.
struct HitSurface {
  Voxel voxel;
  std::optional<Look> veneer;
  CrackPlane plane;  ///< The voxel's own, or else that of the entered face.

  [[nodiscard]] static HitSurface at(const RayHit& hit);
  /// The veneer's, or else the voxel's.
  [[nodiscard]] Look look() const { return veneer.value_or(voxel.look); }
  /// `kind` is such as `&Sounds::hit`. A veneer that names no such sound leaves the voxel's.
  [[nodiscard]] std::string_view sound(const MaterialTable& materials, std::string Sounds::* kind) const;
};

// A ray moves from voxel to voxel through faces only, so it never slips between two that share an edge. One that
// starts on a face starts in the voxel that it moves into. No query allocates, and each gives the same answer on
// every processor.

/// The closest hit.
[[nodiscard]] RayHit cast_ray(const Grid& grid, const Ray& ray);
/// The closest hit for which `stops` is true. It is asked of each solid voxel in turn.
[[nodiscard]] RayHit cast_ray(const Grid& grid, const Ray& ray, const std::function<bool(const RayHit&)>& stops);
/// Whether anything is in the way. It looks past chunks that are not resident, which matter only if nothing is hit.
[[nodiscard]] RayOutcome any_hit(const Grid& grid, const Ray& ray);

/// The same answers, sooner. There is one for each ray.
void cast_rays(const Grid& grid, std::span<const Ray> rays, std::span<RayHit> hits);
void any_hits(const Grid& grid, std::span<const Ray> rays, std::span<RayOutcome> outcomes);

}  // namespace brickyard
