#include "runtime/damage/bullet_path.hpp"

namespace brickyard {

BulletPath::BulletPath(const Shot& shot)
    : speed_(glm::abs(shot.direction)),
      step_(glm::sign(shot.direction)),
      start_(regrid<0>(shot.from)),
      voxel_(start_),
      range_(shot.range) {
  int fastest = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const int within = shot.from[axis] & (points_per_voxel - 1);
    to_first_[axis] = step_[axis] > 0 ? points_per_voxel - within : within;
    if (speed_[axis] > speed_[fastest]) fastest = axis;
  }
  entered_ = face_of(fastest, step_[fastest] < 0);
}

bool BulletPath::spent(const VoxelBox& bounds) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (voxel_[axis] < bounds.min[axis] && step_[axis] <= 0) return true;
    if (voxel_[axis] >= bounds.max[axis] && step_[axis] >= 0) return true;
  }
  const glm::i64vec3 way = voxel_ - start_;
  return way.x * way.x + way.y * way.y + way.z * way.z > range_ * range_;
}

void BulletPath::leave_cell(int edge) {
  int exit = -1;
  std::int64_t distance = 0;  // Along `exit`, from the shot's origin to the cell's side.
  for (int axis = 0; axis < 3; ++axis) {
    if (step_[axis] == 0) continue;
    const int last = step_[axis] > 0 ? voxel_[axis] | (edge - 1) : voxel_[axis] & -edge;
    const std::int64_t own = to_first_[axis] + std::int64_t{std::abs(last - start_[axis])} * points_per_voxel;
    if (exit < 0 || own * speed_[exit] < distance * speed_[axis]) {
      exit = axis;
      distance = own;
    }
  }
  for (int axis = 0; axis < 3; ++axis) {
    // A side that is met at the same moment counts as crossed only on the axes up to `exit`.
    const std::int64_t past = distance * speed_[axis] - to_first_[axis] * speed_[exit] - (axis > exit ? 1 : 0);
    const std::int64_t crossed = past < 0 ? 0 : past / (points_per_voxel * speed_[exit]) + 1;
    voxel_[axis] = start_[axis] + step_[axis] * static_cast<int>(crossed);
  }
  entered_ = face_of(exit, step_[exit] < 0);
}

}  // namespace brickyard
