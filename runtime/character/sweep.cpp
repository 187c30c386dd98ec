#include "runtime/character/sweep.hpp"

#include "runtime/character/blocking_boxes.hpp"
#include "runtime/character/moving_shapes.hpp"

namespace brickyard {
namespace {

bool within_limits(const Course& course) {
  const auto below = [](glm::dvec3 numbers, double limit) {
    return glm::all(glm::lessThanEqual(glm::abs(numbers), glm::dvec3(limit)));
  };
  return below(course.centre, Ray::origin_limit) && below(course.reach, Ray::origin_limit) &&
         below(course.motion, 2 * Ray::origin_limit);
}

/// The times at which the shape is within the bounds. It never is unless the first is less than the second.
std::pair<double, double> span_within(const Course& course, const VoxelBox& bounds) {
  double first = 0, last = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const double near = bounds.min[axis] - course.reach[axis] - course.centre[axis] - 1;
    const double far = bounds.max[axis] + course.reach[axis] - course.centre[axis] + 1;
    first = std::max(first, std::min(near / course.motion[axis], far / course.motion[axis]));
    last = std::min(last, std::max(near / course.motion[axis], far / course.motion[axis]));
  }
  return {first, last};
}

/// The voxels that the shape may be deep in between two times.
VoxelBox voxels_passed(const Course& course, double from, double to) {
  const glm::dvec3 one = course.centre + course.motion * from, other = course.centre + course.motion * to;
  const glm::dvec3 reach = glm::max(course.reach - touch_depth / 2, touch_depth);
  return {VoxelCoord::of(glm::floor(glm::min(one, other) - reach)),
          VoxelCoord::of(glm::ceil(glm::max(one, other) + reach))};
}

Face face_toward(glm::dvec3 normal) {
  const glm::dvec3 size = glm::abs(normal);
  const int axis = size.y >= size.x && size.y >= size.z ? 1 : size.x >= size.z ? 0 : 2;
  return face_of(axis, normal[axis] >= 0);
}

/// The earliest touch so far.
class FirstTouch {
 public:
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] const SweepHit& hit() const { return hit_; }

  /// `piece` is null for a box of the world.
  void offer(const auto& shape, const VoxelBox& box, RayOutcome outcome, const PosedPiece* piece) {
    const std::optional<Touch> touch = shape.meet(box);
    if (!touch || touch->time > time_ || hit_.began_inside) return;
    const glm::dvec3 voxel =
        glm::clamp(glm::floor(touch->point), glm::dvec3(box.min.vec()), glm::dvec3(box.max.vec() - 1));
    const double aside = glm::distance(voxel + 0.5, touch->point);
    const bool inside = touch->normal == glm::dvec3(0);
    if (touch->time == time_ && aside >= aside_ && !inside) return;
    const double early = inside ? 0 : touch_depth / -glm::dot(touch->normal, shape.course().motion);
    time_ = touch->time;
    aside_ = aside;
    hit_ = {.outcome = outcome,
            .fraction = std::max(time_ - early, 0.0),
            .normal = piece ? piece->pose.axes * touch->normal : touch->normal,
            .began_inside = inside,
            .debris = piece ? std::optional(piece->debris->id) : std::nullopt,
            .voxel = VoxelCoord::of(voxel),
            .face = face_toward(touch->normal)};
  }

 private:
  double time_ = 1;
  double aside_ = 0;  // From the shape's point to the voxel. Of touches at one time, the least wins.
  SweepHit hit_;
};

/// A long way is taken in stretches, so that its cost is that of the voxels near it.
void sweep_voxels(const auto& shape, const auto& voxels, const MaterialTable& materials, const PosedPiece* piece,
                  FirstTouch& first) {
  const Course& course = shape.course();
  const auto [enters, leaves] = span_within(course, voxels.bounds());
  const double stretch = (brick_edge + glm::length(course.reach)) / glm::length(course.motion);
  for (double from = enters; from < leaves && from <= first.time(); from += stretch) {
    const VoxelBox region = voxels_passed(course, from, std::min(from + stretch, leaves)).intersection(voxels.bounds());
    for_each_blocking_box(voxels, materials, region,
                          [&](const VoxelBox& box, RayOutcome outcome) { first.offer(shape, box, outcome, piece); });
  }
}

template <class Moving, class Shape>
SweepHit sweep_all(const Obstacles& obstacles, const Shape& shape, glm::dvec3 motion) {
  const MaterialTable& materials = obstacles.catalog.materials;
  const double voxel_size = obstacles.catalog.voxel_size;
  const Moving in_world(shape, motion, {.voxel_size = voxel_size});
  const Course& course = in_world.course();
  if (!within_limits(course)) return {};
  FirstTouch first;
  sweep_voxels(in_world, obstacles.world, materials, nullptr, first);
  if (obstacles.floor) {
    VoxelBox below = voxels_passed(course, 0, 1).grown(1);
    below.max.y = *obstacles.floor;
    if (!below.empty()) first.offer(in_world, below, RayOutcome::hit, nullptr);
  }

  const glm::dvec3 end = course.centre + course.motion;
  const Extents passed{(glm::min(course.centre, end) - course.reach) * voxel_size,
                       (glm::max(course.centre, end) + course.reach) * voxel_size};
  for (const PosedPiece& piece : obstacles.pieces) {
    if (!piece.extents(voxel_size).overlaps(passed)) continue;
    const Moving in_piece(shape, motion, {piece.pose, voxel_size});
    std::visit([&](const auto& voxels) { sweep_voxels(in_piece, voxels, materials, &piece, first); },
               piece.debris->storage);
  }
  return first.hit();
}

}  // namespace

std::optional<HitSurface> SweepHit::surface(const Obstacles& obstacles) const {
  if (outcome != RayOutcome::hit) return std::nullopt;
  const Ray inward{glm::dvec3(voxel.vec()) + 0.5, -normal_of(face), 0.25};
  if (!debris) {
    const RayHit hit = cast_ray(obstacles.world, inward);
    return hit ? std::optional(HitSurface::at(hit)) : std::nullopt;
  }
  const auto piece = std::ranges::find(obstacles.pieces, *debris, [](const PosedPiece& it) { return it.debris->id; });
  return cast_ray(*piece->debris, inward)->surface;
}

SweepHit sweep(const Obstacles& obstacles, const UprightBox& box, glm::dvec3 motion) {
  return sweep_all<MovingBox>(obstacles, box, motion);
}

SweepHit sweep(const Obstacles& obstacles, const Capsule& capsule, glm::dvec3 motion) {
  return sweep_all<MovingCapsule>(obstacles, capsule, motion);
}

}  // namespace brickyard
