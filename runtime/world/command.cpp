#include "runtime/world/command.hpp"

#include <string>

namespace brickyard {
namespace {

Result<> within(std::int64_t value, std::int64_t limit, const char* what, const char* unit, std::int64_t per_unit = 1) {
  if (value < 0) return bad_input(std::string(what) + " is negative");
  if (value <= limit) return {};
  return bad_input(std::string(what) + " is past the limit of " + std::to_string(limit / per_unit) + unit);
}

Result<> check_power(Power power) {
  return within(static_cast<std::int64_t>(std::min(power, power_limit + 1)), power_limit, "its power", "", power_unit);
}

Result<> check_box(const VoxelBox& box) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const std::int64_t end : {box.min[axis], box.max[axis]}) {
      BY_CHECK(within(std::abs(end), coordinate_limit, "its box", " voxels from the origin"));
    }
  }
  return {};
}

Result<> check_pose(const PiecePose& pose) {
  if (pose.turn == glm::ivec4(0)) return bad_input("the turn of a piece is zero");
  for (int part = 0; part < 4; ++part) {
    BY_CHECK(within(std::abs(std::int64_t{pose.turn[part]}), PiecePose::turn_limit, "the turn of a piece", ""));
  }
  return check_box({pose.pivot, pose.pivot});
}

Result<> check_poses(const std::vector<PiecePose>& poses, std::optional<DebrisId> first_unseen) {
  BY_CHECK(within(std::ssize(poses), PiecePose::list_limit, "its list of pieces", ""));
  if (std::ranges::adjacent_find(poses, std::greater_equal(), &PiecePose::debris) != poses.end()) {
    return bad_input("its pieces are not in order of id");
  }
  if (first_unseen && !poses.empty() && poses.back().debris >= *first_unseen) {
    return bad_input("it lists a piece that its sender had not seen");
  }
  for (const PiecePose& pose : poses) BY_CHECK(check_pose(pose));
  return {};
}

Result<> check(const Shot& shot, const Catalog&) {
  if (shot.direction == glm::ivec3(0)) return bad_input("its direction is zero");
  for (int axis = 0; axis < 3; ++axis) {
    BY_CHECK(within(std::abs(std::int64_t{shot.direction[axis]}), Shot::direction_limit, "its direction", ""));
  }
  BY_CHECK(within(shot.range, Shot::range_limit, "its range", " voxels"));
  BY_CHECK(check_poses(shot.pieces, shot.first_unseen));
  return check_power(shot.power);
}

Result<> check(const Blast& blast, const Catalog&) {
  BY_CHECK(within(blast.radius, Blast::radius_limit, "its radius", " voxels", points_per_voxel));
  BY_CHECK(within(blast.resolution, Blast::resolution_limit, "its resolution", ""));
  if (blast.resolution == 0 || blast.resolution % 2 != 0) return bad_input("its resolution must be even, from 2");
  BY_CHECK(within(std::ssize(blast.occluders), Blast::occluders_limit, "its list of occluders", ""));
  BY_CHECK(check_poses(blast.pieces, blast.first_unseen));
  return check_power(blast.power);
}

Result<> check(const Carve& carve, const Catalog&) { return check_box(carve.box); }

Result<> check(const Place& place, const Catalog& catalog) {
  BY_CHECK(check_box(place.box));
  if (static_cast<std::size_t>(place.look.material) >= catalog.materials.all().size()) {
    return bad_input("the package has no such material");
  }
  const glm::i64vec3 size = glm::max(place.box.size(), 0);
  const std::int64_t voxels = std::min(size.x * size.y, Place::voxels_limit + 1) * size.z;
  BY_CHECK(within(voxels, Place::voxels_limit, "its box", " voxels"));
  constexpr std::int64_t placed_chunks_limit = 1 << 14;  // A long, thin box has few voxels in each.
  const glm::i64vec3 chunks = chunks_in(place.box).size();
  return within(voxels == 0 ? 0 : chunks.x * chunks.y * chunks.z, placed_chunks_limit, "its box", " chunks");
}

Result<> check(const Discard&, const Catalog&) { return {}; }

Result<> check(const Settle& settle, const Catalog&) {
  BY_CHECK(within(settle.drop, Settle::drop_limit, "its drop", " voxels"));
  return check_pose(settle.pose);
}

}  // namespace

Pose PiecePose::in_voxels() const {
  const std::int64_t x = turn.x, y = turn.y, z = turn.z, w = turn.w;
  const auto axis = [&](std::int64_t a, std::int64_t b, std::int64_t c) {
    return glm::dvec3(a, b, c) / static_cast<double>(x * x + y * y + z * z + w * w);
  };
  const glm::dmat3 axes(axis(w * w + x * x - y * y - z * z, 2 * (x * y + w * z), 2 * (x * z - w * y)),
                        axis(2 * (x * y - w * z), w * w - x * x + y * y - z * z, 2 * (y * z + w * x)),
                        axis(2 * (x * z + w * y), 2 * (y * z - w * x), w * w - x * x - y * y + z * z));
  return {axes, glm::dvec3(at.vec()) / double{points_per_voxel} - axes * glm::dvec3(pivot.vec())};
}

Result<> validate(const Command& command, const Catalog& catalog) {
  return std::visit([&](const auto& own) { return check(own, catalog); }, command);
}

}  // namespace brickyard
