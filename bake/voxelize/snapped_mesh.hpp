#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "bake/import/mesh.hpp"
#include "formats/voxel/coordinates.hpp"

namespace brickyard {

/// Vertices are snapped to 1/256 voxel, after which every decision can be exact.
inline constexpr int subvoxel_bits = 8, subvoxels = 1 << subvoxel_bits;
/// No object is longer on any axis, in voxels, so that a triangle's normal fits the 53 bits of a double.
inline constexpr int extent_limit = 1 << 17;

/// In subvoxels.
using GridPoint = glm::ivec3;

struct Triangle {
  static constexpr std::uint32_t no_source = ~0U;

  std::array<std::uint32_t, 3> corners{};  ///< Anticlockwise from outside.
  std::uint32_t source = no_source;        ///< The mesh's triangle; none for one that only closes a gap.

  void flip() { std::swap(corners[1], corners[2]); }
};

struct SnappedMesh {
  std::vector<GridPoint> points;    ///< One for each of the mesh's positions, until it is welded.
  std::vector<Triangle> triangles;  ///< Those whose corners are at three different places.
};

/// `to_voxels` takes the mesh to the voxel grid, within the limits of coordinates and extent. It may mirror.
[[nodiscard]] SnappedMesh snap(const Mesh& mesh, const glm::dmat4& to_voxels);
/// Keeps only the first of the points at each place.
void weld(SnappedMesh& mesh);

/// Twice the triangle's area, in subvoxels, along its normal.
[[nodiscard]] inline glm::dvec3 area_normal(const std::vector<GridPoint>& points, const Triangle& triangle) {
  const auto& [a, b, c] = triangle.corners;
  return glm::cross(glm::dvec3(points[b] - points[a]), glm::dvec3(points[c] - points[a]));
}

[[nodiscard]] inline int dominant_axis(const glm::dvec3& normal) {
  const glm::dvec3 size = glm::abs(normal);
  return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

}  // namespace brickyard
