#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"
#include "runtime/debris/collider.hpp"

namespace brickyard::c {
namespace {

Motion motion_of(const by_motion& told) {
  check_reserved(told, "motion");
  const by_quat& q = told.rotation;
  const glm::dquat turn(from_c(q.w, "rotation"), from_c(by_vec3{q.x, q.y, q.z}, "rotation"));

  require(number_in(told.rest) <= BY_REST_UNDISTURBED, "rest", "is no by_rest");
  return {{glm::length(turn) > 1e-100 ? glm::mat3_cast(glm::normalize(turn)) : glm::dmat3(1),
           from_c(told.position, "position")},
          from_c(told.velocity, "velocity"),
          from_c(told.spin, "spin"),
          static_cast<Rest>(told.rest)};
}

std::vector<VoxelCoord> points_of(const ConvexPart& part) {
  std::vector<VoxelCoord> points = part.hull;
  for (int corner = 0; corner < 8 && part.hull.empty(); ++corner) {
    points.push_back(part.box.min + part.box.size() * glm::ivec3(corner & 1, corner >> 1 & 1, corner >> 2));
  }
  return points;
}

}  // namespace

extern "C" {

BY_API by_status by_world_list_debris(by_world world, uint64_t* ids, uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    const Held<const WorldObject> own(world);
    Listing list(ids, capacity, count, "ids");
    for (const PosedPiece& piece : own->pieces) list.add(to_c(piece.debris->id));
  });
}

BY_API by_status by_debris_get(by_world world, uint64_t id, by_debris* debris) {
  return guarded([&] {
    const Held<const WorldObject> own(world);
    const Debris& piece = *own->piece(id).debris;
    const auto told = own->motions.find(piece.id);
    const Motion motion = told == own->motions.end() ? Motion() : told->second;
    const glm::dmat3& inertia = piece.body.inertia;
    needed(debris, "debris") = {.voxels = piece.voxels,
                                .bounds = to_c(piece.bounds, own->voxel_size()),
                                .center_of_mass = to_c(piece.body.centre),
                                .inertia = {to_c(inertia[0]), to_c(inertia[1]), to_c(inertia[2])},
                                .mass = piece.body.mass,
                                .motion = {to_c(motion.pose.position), to_c(motion.pose.axes), to_c(motion.velocity),
                                           to_c(motion.spin), static_cast<by_rest>(motion.rest)}};
  });
}

BY_API by_status by_debris_list_hulls(by_world world, uint64_t id, by_hull_point* points, uint32_t capacity,
                                      uint32_t* count) {
  return guarded([&] {
    const Held<const WorldObject> own(world);
    const std::vector<ConvexPart> parts = collider_of(*own->piece(id).debris, own->world.catalog().materials);
    Listing list(points, capacity, count, "points");
    for (std::uint32_t hull = 0; hull < parts.size(); ++hull) {
      for (const VoxelCoord point : points_of(parts[hull])) list.add({to_c(point, own->voxel_size()), hull});
    }
  });
}

BY_API by_status by_debris_set_motion(by_world world, uint64_t id, const by_motion* motion) {
  return guarded([&] {
    const Held<WorldObject> own(world);
    PosedPiece& piece = own->pieces[own->index_of_piece(id)];
    const Motion told = motion_of(needed(motion, "motion"));
    own->motions[piece.debris->id] = told;
    piece.pose = told.pose;
  });
}

}  // extern "C"
}  // namespace brickyard::c
