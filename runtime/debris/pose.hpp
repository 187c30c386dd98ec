#pragma once

#include <cstdint>

#include <glm/glm.hpp>

#include "formats/voxel/coordinates.hpp"

namespace brickyard {

/// A box on the world's axes, in metres.
struct Extents {
  glm::dvec3 low{0}, high{0};

  [[nodiscard]] Extents grown(double by) const { return {low - by, high + by}; }
  [[nodiscard]] bool overlaps(const Extents& other) const {
    return glm::all(glm::lessThanEqual(low, other.high)) && glm::all(glm::lessThanEqual(other.low, high));
  }
  /// The voxels that it reaches into, as far as there are any.
  [[nodiscard]] VoxelBox voxels(double voxel_size) const {
    const auto voxel = [](glm::dvec3 at) {
      return VoxelCoord::of(glm::clamp(at, -double{coordinate_limit}, double{coordinate_limit}));
    };
    return {voxel(glm::floor(low / voxel_size)), voxel(glm::ceil(high / voxel_size))};
  }
};

/// Where a piece is, in metres. Its own space is the world's as it was when the piece broke off.
struct Pose {
  glm::dmat3 axes{1};  ///< A rotation.
  glm::dvec3 position{0};

  [[nodiscard]] glm::dvec3 to_world(glm::dvec3 own) const { return axes * own + position; }
  [[nodiscard]] glm::dvec3 to_piece(glm::dvec3 world) const { return (world - position) * axes; }
  /// What holds a box of the piece's voxels.
  [[nodiscard]] Extents around(const VoxelBox& box, double voxel_size) const {
    const glm::dvec3 half = glm::dvec3(box.size()) * (voxel_size / 2);
    const glm::dvec3 middle = to_world(glm::dvec3(box.min.vec()) * voxel_size + half);
    const glm::dvec3 reach = glm::abs(axes[0]) * half.x + glm::abs(axes[1]) * half.y + glm::abs(axes[2]) * half.z;
    return {middle - reach, middle + reach};
  }
  friend bool operator==(const Pose&, const Pose&) = default;
};

/// Allowing for rounding.
[[nodiscard]] inline bool is_rotation(const glm::dmat3& axes) {
  const glm::dmat3 error = glm::transpose(axes) * axes - glm::dmat3(1);
  return glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) < 1e-3 && glm::determinant(axes) > 0;
}

enum class Rest : std::uint8_t {
  awake,
  asleep,       ///< It has come to rest, and will settle.
  undisturbed,  ///< A loose asset that nothing has touched. It sleeps, and does not settle.
};

/// What a save keeps of how a piece moves.
struct Motion {
  Pose pose;
  glm::dvec3 velocity{0};  ///< Of its centre of mass, in m/s.
  glm::dvec3 spin{0};      ///< Radians a second, about the world's axes.
  Rest rest = Rest::awake;
  friend bool operator==(const Motion&, const Motion&) = default;
};

}  // namespace brickyard
