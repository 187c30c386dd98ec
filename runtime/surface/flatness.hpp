#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "formats/voxel/coordinates.hpp"
#include "formats/voxel/crack_plane.hpp"

namespace brickyard {

/// The flatness check looks at the 5 x 5 columns around a face, and this far along each.
inline constexpr int flatness_radius = 2, flatness_depth = 4;
inline constexpr int flatness_columns = (2 * flatness_radius + 1) * (2 * flatness_radius + 1);

/// For each column, how far along the face's axis its own face lies from the middle one. The columns run along the
/// next axis first, (axis + 1) % 3, and then along the one after.
using FaceHeights = std::array<std::int8_t, flatness_columns>;

struct PlaneFit {
  CrackPlane plane;
  int error = 0;  ///< 50 times the sum of the squared residuals.
};

/// The least-squares plane through the faces, if none is more than 0.8 voxel from it.
[[nodiscard]] std::optional<PlaneFit> fit_plane(const FaceHeights& heights, int axis);

/// The height of the nearest face in a column, given as bit `flatness_depth + height` for each face that it has.
/// Of two as near, it is the lower.
[[nodiscard]] constexpr std::optional<int> nearest_face(unsigned faces) {
  for (int distance = 0; distance <= flatness_depth; ++distance) {
    if ((faces >> (flatness_depth - distance) & 1) != 0) return -distance;
    if ((faces >> (flatness_depth + distance) & 1) != 0) return distance;
  }
  return std::nullopt;
}

/// The plane of one exposed face, where `solid(VoxelCoord)` tells what is around it within five voxels.
template <class Solid>
[[nodiscard]] std::optional<PlaneFit> face_plane(VoxelCoord at, Face face, Solid&& solid) {
  const int axis = axis_of(face);
  FaceHeights heights{};
  for (int column = 0; column < flatness_columns; ++column) {
    VoxelCoord probe = at;
    probe[(axis + 1) % 3] += column % 5 - flatness_radius;
    probe[(axis + 2) % 3] += column / 5 - flatness_radius;
    unsigned faces = 0;
    for (int height = -flatness_depth; height <= flatness_depth; ++height) {
      probe[axis] = at[axis] + height;
      if (solid(probe) && !solid(probe + normal_of(face))) faces |= 1U << (flatness_depth + height);
    }
    const std::optional<int> height = nearest_face(faces);
    if (!height) return std::nullopt;
    heights[column] = static_cast<std::int8_t>(*height);
  }
  return fit_plane(heights, axis);
}

}  // namespace brickyard
