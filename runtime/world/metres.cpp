#include "runtime/world/metres.hpp"

#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "formats/io/hash.hpp"

namespace brickyard {
namespace {

Result<> check_reach(glm::dvec3 voxels) {
  if (glm::all(glm::lessThan(glm::abs(voxels), glm::dvec3(coordinate_limit - 1)))) return {};
  return bad_input("it is past the limit of " + std::to_string(coordinate_limit) + " voxels from the origin");
}

/// Rounds to whole units. What is too large stays too large, for `validate` to refuse.
template <class Whole>
Result<Whole> whole(double value, Whole limit, const char* what) {
  if (!(value >= 0)) return bad_input(std::string(what) + " is negative or not a number");
  return static_cast<Whole>(std::round(std::min(value, static_cast<double>(limit + 1))));
}

Result<Power> power_of(double power) { return whole(power * power_unit, power_limit, "its power"); }

std::uint32_t seed_of(Point at, glm::ivec3 shape, Power power) {
  ByteWriter out;
  for (const int number : {at.x, at.y, at.z, shape.x, shape.y, shape.z}) out.put(number);
  out.put(power);
  return static_cast<std::uint32_t>(hash_of(out.view()));
}

glm::ivec4 turn_of(const glm::dmat3& axes) {
  const glm::dquat turn = glm::normalize(glm::quat_cast(axes));
  return glm::round(glm::dvec4(turn.x, turn.y, turn.z, turn.w) * double{PiecePose::turn_limit});
}

/// The nearest of the rotations that take the grid to itself.
glm::dmat3 squared(const glm::dmat3& axes) {
  glm::dmat3 nearest(1);
  double best = 0;
  for (const Face first : all_faces) {
    for (const Face second : all_faces) {
      if (axis_of(first) == axis_of(second)) continue;
      const glm::dvec3 x = normal_of(first), y = normal_of(second), z = glm::cross(x, y);
      const double likeness = glm::dot(x, axes[0]) + glm::dot(y, axes[1]) + glm::dot(z, axes[2]);
      if (likeness > best) nearest = {x, y, z};
      best = std::max(best, likeness);
    }
  }
  return nearest;
}

}  // namespace

Result<Point> Metres::point(glm::dvec3 position) const {
  BY_CHECK(check_reach(position / voxel_size_));
  return Point::of(glm::round(position / voxel_size_ * double{points_per_voxel}));
}

Result<VoxelBox> Metres::box(glm::dvec3 position, glm::dvec3 size) const {
  constexpr double centre = 0.5 + 1e-6;  // A centre that lies on the lower side in decimals is inside.
  const glm::dvec3 one = position / voxel_size_, other = (position + size) / voxel_size_;
  BY_CHECK(check_reach(one));
  BY_CHECK(check_reach(other));
  return VoxelBox{VoxelCoord::of(glm::ceil(glm::min(one, other) - centre)),
                  VoxelCoord::of(glm::ceil(glm::max(one, other) - centre))};
}

Result<Shot> Metres::shot(glm::dvec3 from, glm::dvec3 direction, double power) const {
  const double longest = std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)});
  if (longest == 0 || glm::any(glm::isnan(direction / longest)))
    return bad_input("its direction is zero or not finite");
  Shot shot{.direction = glm::round(direction / longest * double{Shot::direction_limit})};
  BY_TRY(shot.from, point(from));
  BY_TRY(shot.power, power_of(power));
  shot.seed = seed_of(shot.from, shot.direction, shot.power);
  return shot;
}

Result<Blast> Metres::blast(glm::dvec3 at, double radius, double power) const {
  Blast blast;
  BY_TRY(blast.at, point(at));
  BY_TRY(blast.radius, whole(radius / voxel_size_ * points_per_voxel, Blast::radius_limit, "its radius"));
  BY_TRY(blast.power, power_of(power));
  blast.seed = seed_of(blast.at, glm::ivec3(blast.radius), blast.power);
  return blast;
}

Result<PiecePose> Metres::pose(const PosedPiece& piece) const {
  const VoxelCoord pivot = piece.debris->bounds.min + piece.debris->bounds.size() / 2;
  BY_TRY(const Point at, point(piece.pose.to_world(glm::dvec3(pivot.vec()) * voxel_size_)));
  return PiecePose{piece.debris->id, pivot, at, turn_of(piece.pose.axes)};
}

Result<Settle> Metres::settle(const PosedPiece& piece, int drop) const {
  BY_TRY(PiecePose own, pose(piece));
  const glm::dmat3 square = squared(piece.pose.axes);
  const Extents strays = Pose{piece.pose.axes - square}.around(piece.debris->bounds.moved(-own.pivot.vec()), 1);
  const glm::dvec3 farthest = glm::max(strays.high, -strays.low);
  if (std::max({farthest.x, farthest.y, farthest.z}) < 1) {
    own.turn = turn_of(square);
    own.at = regrid<-8>(regrid<0>(own.at + glm::ivec3(points_per_voxel / 2)));
  }
  return Settle{own, drop};
}

}  // namespace brickyard
