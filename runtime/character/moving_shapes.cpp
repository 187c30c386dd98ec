#include "runtime/character/moving_shapes.hpp"

namespace brickyard {
namespace {

/// The point of the segment from `from` by `along` that is nearest to the box from `low` to `high`. The slope of the
/// squared distance rises along the segment, and is straight between the places where it crosses the box's planes.
glm::dvec3 nearest_on_segment(glm::dvec3 from, glm::dvec3 along, glm::dvec3 low, glm::dvec3 high) {
  const auto slope_at = [&](double place) {
    const glm::dvec3 point = from + along * place;
    return glm::dot(point - glm::clamp(point, low, high), along);
  };
  double before = 0, after = 1, falling = slope_at(0), rising = slope_at(1);
  if (falling >= 0) return from;
  if (rising <= 0) return from + along;
  for (int axis = 0; axis < 3; ++axis) {
    for (const double plane : {low[axis], high[axis]}) {
      const double place = (plane - from[axis]) / along[axis];
      if (!(place > before && place < after)) continue;
      const double slope = slope_at(place);
      (slope < 0 ? before : after) = place;
      (slope < 0 ? falling : rising) = slope;
    }
  }
  return from + along * glm::mix(before, after, falling / (falling - rising));
}

}  // namespace

MovingBox::MovingBox(const UprightBox& box, glm::dvec3 motion, const GridSpace& space)
    : half_sides_(glm::transpose(space.pose.axes)),
      course_{.centre = space.point(box.centre), .motion = space.direction(motion)} {
  const glm::dmat3 grid_axes(1), own_axes = half_sides_;
  for (int axis = 0; axis < 3; ++axis) {
    half_sides_[axis] *= box.half_size[axis] / space.voxel_size;
    course_.reach += glm::abs(half_sides_[axis]);
  }
  for (int axis = 0; axis < 3; ++axis) add_shadow(grid_axes[axis]);
  if (own_axes == grid_axes) return;
  for (int own = 0; own < 3; ++own) {
    add_shadow(own_axes[own]);
    for (int axis = 0; axis < 3; ++axis) add_shadow(glm::cross(own_axes[own], grid_axes[axis]));
  }
}

void MovingBox::add_shadow(glm::dvec3 direction) {
  constexpr double parallel = 1e-9;
  const double length = glm::length(direction);
  if (length < parallel) return;
  direction /= length;
  const double reach = glm::dot(glm::abs(direction * half_sides_), glm::dvec3(1));
  shadows_[shadow_count_++] = {direction, glm::dot(course_.centre, direction),
                               std::max(reach - touch_depth, touch_depth), glm::dot(course_.motion, direction)};
}

std::optional<Touch> MovingBox::meet(const VoxelBox& box) const {
  const glm::dvec3 half = glm::dvec3(box.size()) / 2.0, middle = glm::dvec3(box.min.vec()) + half;
  double enters = -HUGE_VAL, leaves = 1;
  glm::dvec3 normal(0);
  for (const Shadow& shadow : std::span(shadows_).first(shadow_count_)) {
    const double at = glm::dot(middle, shadow.direction), width = glm::dot(half, glm::abs(shadow.direction));
    double near = at - width - shadow.reach - shadow.centre, far = at + width + shadow.reach - shadow.centre;
    if (shadow.speed == 0) {
      if (near >= 0 || far <= 0) return std::nullopt;
      continue;
    }
    if (shadow.speed < 0) std::swap(near, far);
    if (near / shadow.speed > enters) {
      enters = near / shadow.speed;
      normal = shadow.speed < 0 ? shadow.direction : -shadow.direction;
    }
    leaves = std::min(leaves, far / shadow.speed);
    if (enters >= leaves || leaves <= 0) return std::nullopt;
  }
  if (enters < 0) return Touch{.point = course_.centre};
  const glm::dvec3 sides = glm::clamp(normal * half_sides_ * 100.0, -1.0, 1.0);
  return Touch{enters, normal, course_.centre + course_.motion * enters - half_sides_ * sides};
}

MovingCapsule::MovingCapsule(const Capsule& capsule, glm::dvec3 motion, const GridSpace& space)
    : from_(space.point(capsule.from)),
      along_(space.direction(capsule.to - capsule.from)),
      radius_(std::max(capsule.radius / space.voxel_size - touch_depth, touch_depth)),
      course_{from_ + along_ / 2.0, glm::abs(along_) / 2.0 + radius_, space.direction(motion)} {}

std::optional<Touch> MovingCapsule::meet(const VoxelBox& box) const {
  constexpr int rounds = 64;
  constexpr double arrived = touch_depth / 100;
  const glm::dvec3 low = box.min.vec(), high = box.max.vec();
  Touch touch;
  for (int round = 0;; ++round) {
    const glm::dvec3 nearest = nearest_on_segment(from_ + course_.motion * touch.time, along_, low, high);
    touch.point = glm::clamp(nearest, low, high);
    const double distance = glm::distance(nearest, touch.point), gap = distance - radius_;
    if (round == 0 && gap < 0) return touch;
    touch.normal = (nearest - touch.point) / distance;
    const double closing = -glm::dot(touch.normal, course_.motion);
    if (!(closing > 0)) return std::nullopt;
    if (gap < arrived || round == rounds) return touch;
    touch.time += gap / closing;
    if (touch.time >= 1) return std::nullopt;
  }
}

}  // namespace brickyard
