#pragma once

#include <algorithm>
#include <cstdint>

#include "runtime/query/ray.hpp"

namespace brickyard {

/// When a ray crosses a grid plane: in 2⁻²⁹ voxels along its longest axis, times four, plus the axis that it
/// crosses. So no two crossings are at one time, and a long step lands exactly where many short ones would.
using RayTime = std::int64_t;
using RayTimes = glm::vec<3, RayTime>;

/// In place of the axis that a ray has crossed, where it has crossed none.
inline constexpr int no_axis = 3;
/// After every crossing that lies behind the origin, and before every other.
inline constexpr RayTime ray_start = no_axis;
/// No usable ray is within the coordinate limit this late.
inline constexpr RayTime ray_horizon = RayTime{1} << 56;

constexpr int axis_crossed(RayTime time) { return static_cast<int>(time & 3); }

/// A usable ray in whole numbers.
struct Crossings {
  VoxelCoord start;
  glm::ivec3 sign;            ///< 1 or -1.
  std::array<int, 3> stride;  ///< What a crossing adds to the index of a cell or slot.
  RayTimes first;             ///< Out of `start`.
  RayTimes period;            ///< From one plane to the next.
  RayTime end;                ///< All crossings within the range are before it.

  explicit Crossings(const Ray& ray) {
    constexpr double unit = 0x1p29, latest = 0.25 * ray_horizon;
    const glm::dvec3 speed = glm::abs(ray.direction) + 0.0;  // glm leaves -0 as it is.
    const double fastest = std::max(std::max(speed.x, speed.y), speed.z);
    const auto ticks = [=](double time) { return static_cast<RayTime>(std::ceil(std::min(latest, time))); };
    for (int axis = 0; axis < 3; ++axis) {
      const int back = ray.direction[axis] < 0 ? -1 : 0;
      sign[axis] = back | 1;
      stride[axis] = sign[axis] * (1 << 3 * axis);
      const double from = ray.origin[axis] * sign[axis], cell = std::floor(from);
      const double slowness = fastest / speed[axis] * unit;
      start[axis] = static_cast<int>(cell) ^ back;
      first[axis] = ticks((cell + 1 - from) * slowness) * 4 + axis;
      period[axis] = ticks(slowness) * 4;
    }
    end = std::min(ticks(ray.range * fastest * unit) * 4 + 4, ray_horizon);
  }

  /// All ones where the ray runs toward higher coordinates, and else zero.
  [[nodiscard]] int forward(int axis) const { return -sign[axis] >> 1; }

  /// When the ray leaves the layer of voxels at `layer`. For one behind the start, that is before `ray_start`.
  [[nodiscard]] RayTime leaving(int axis, int layer) const {
    const int ahead = std::max((layer - start[axis]) * sign[axis], -1);
    RayTime wait = 0;
    const bool overflows = __builtin_mul_overflow(period[axis], RayTime{ahead}, &wait);
    return first[axis] + (overflows || wait > ray_horizon ? ray_horizon : wait);
  }
  /// When it has passed the far side of a box.
  [[nodiscard]] RayTime leaving(const VoxelBox& box) const {
    const auto along = [&](int axis) { return leaving(axis, sign[axis] > 0 ? box.max[axis] - 1 : box.min[axis]); };
    return std::min(std::min(along(0), along(1)), along(2));
  }
  /// When it has passed all near sides of a box, and not before `ray_start`.
  [[nodiscard]] RayTime entering(const VoxelBox& box) const {
    const auto along = [&](int axis) { return leaving(axis, sign[axis] > 0 ? box.min[axis] - 1 : box.max[axis]); };
    return std::max(std::max(along(0), along(1)), std::max(along(2), ray_start));
  }
  /// Where it is once the crossing at `time` is made.
  [[nodiscard]] VoxelCoord voxel_at(RayTime time) const {
    const auto along = [&](int axis) {
      return time < first[axis] ? 0 : static_cast<int>((time - first[axis]) / period[axis] + 1);
    };
    return start + sign * glm::ivec3(along(0), along(1), along(2));
  }
};

}  // namespace brickyard
