#pragma once

#include <array>

#include "bake/voxelize/snapped_mesh.hpp"
#include "bake/voxelize/work_grid.hpp"

namespace brickyard {

/// A triangle in subvoxels from the centre of a work grid's first voxel, so voxel i has its centre at 256 i.
struct WorkTriangle {
  std::array<GridPoint, 3> corners;
  GridPoint low, high;
  glm::dvec3 normal;  ///< Exact, and as long as twice the area.
  std::uint32_t source;

  WorkTriangle(const std::vector<GridPoint>& points, const Triangle& triangle, VoxelCoord origin)
      : source(triangle.source) {
    const GridPoint first_centre = origin.vec() * subvoxels + subvoxels / 2;
    for (int i = 0; i < 3; ++i) corners[i] = points[triangle.corners[i]] - first_centre;
    low = glm::min(corners[0], glm::min(corners[1], corners[2]));
    high = glm::max(corners[0], glm::max(corners[1], corners[2]));
    normal = glm::cross(glm::dvec3(corners[1] - corners[0]), glm::dvec3(corners[2] - corners[0]));
  }

  /// The axis across which it lies flat, or -1.
  [[nodiscard]] int flat_axis() const { return low.x == high.x ? 0 : low.y == high.y ? 1 : low.z == high.z ? 2 : -1; }

  /// Moves a triangle that lies on a grid plane just behind its normal.
  void leave_grid_plane() {
    const int axis = flat_axis();
    if (axis < 0 || (low[axis] & (subvoxels - 1)) != subvoxels / 2) return;
    low[axis] = high[axis] += normal[axis] < 0 ? 1 : -1;
    for (GridPoint& corner : corners) corner[axis] = low[axis];
  }
};

/// The first voxel whose centre is at or past a coordinate.
constexpr int centre_from(int subvoxel) { return (subvoxel + subvoxels - 1) >> subvoxel_bits; }

/// For lines along one axis, the two others. Rows of lines run along U, which is x where it can be.
template <int Axis>
inline constexpr int axis_u = Axis == 0 ? 2 : 0;
template <int Axis>
inline constexpr int axis_v = Axis == 1 ? 2 : 1;

template <int Axis>
constexpr WorkCoord work_coord(int along, int u, int v) {
  return Axis == 0 ? WorkCoord{along, v, u} : Axis == 1 ? WorkCoord{u, along, v} : WorkCoord{u, v, along};
}

}  // namespace brickyard
