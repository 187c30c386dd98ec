#include "runtime/query/ray.hpp"

#include <cmath>

#include <glm/gtc/type_ptr.hpp>

#include "runtime/query/ray_walk.hpp"

namespace brickyard {
namespace {

/// Of a ray that starts in `voxel`: the axis of the last plane behind it.
int axis_behind(const Ray& ray, VoxelCoord voxel) {
  int last = 0;
  double nearest = std::numeric_limits<double>::infinity();
  for (int axis = 0; axis < 3; ++axis) {
    if (ray.direction[axis] == 0) continue;
    const double behind = (ray.origin[axis] - voxel[axis] - (ray.direction[axis] < 0)) / ray.direction[axis];
    if (behind <= nearest) last = axis;
    nearest = std::min(nearest, behind);
  }
  return last;
}

/// Offers each solid voxel of the walk's chunk to `stops(voxel, time)`, until it is true.
template <class Stops>
bool walk_chunk(const Crossings& ray, const ChunkWalk& walk, const Chunk& chunk, Stops&& stops) {
  const RayTime chunk_end = walk.leaving();
  int slot = 0, cell = 0;
  CellWalk<3> bricks = walk.cells().refined(ray, slot);
  while (bricks.seek(ray, chunk.filled(), chunk_end, slot)) {
    const BrickMask& occupancy = chunk.occupancy(slot);
    const RayTime brick_end = std::min(bricks.leaving(), chunk_end);
    CellWalk<0> voxels = bricks.refined(ray, cell);
    while (voxels.seek(ray, occupancy, brick_end, cell)) {
      if (stops(ChunkVoxel::of(slot, cell).in(walk.at()), voxels.entered)) return true;
      if (!voxels.advance(ray, brick_end, cell)) break;
    }
    if (!bricks.advance(ray, chunk_end, slot)) break;
  }
  return false;
}

template <class Stops>
RayHit closest_hit(const Grid& grid, const Ray& ray, Stops&& stops) {
  if (!ray.usable()) return {};
  const Crossings crossings(ray);
  for (ChunkWalk walk(grid, crossings);; walk.advance(crossings)) {
    const ChunkView view = walk.seek(grid, crossings);
    if (view.presence == Presence::air) return {};
    const RayTime entered = walk.cells().entered;
    if (!view.chunk) return stop_at(ray, crossings.voxel_at(entered), axis_crossed(entered), nullptr);
    RayHit hit;
    const auto offer = [&](VoxelCoord voxel, RayTime time) {
      return stops(hit = stop_at(ray, voxel, axis_crossed(time), view.chunk));
    };
    if (walk_chunk(crossings, walk, *view.chunk, offer)) return hit;
  }
}

}  // namespace

Ray Ray::in_metres(glm::dvec3 from, glm::dvec3 toward, double range, double voxel_size) {
  glm::dvec3 origin = from / voxel_size;
  for (int axis = 0; axis < 3; ++axis) {
    const double plane = std::round(origin[axis]);
    if (std::abs(origin[axis] - plane) <= std::abs(plane) * 0x1p-50) origin[axis] = plane;
  }
  toward /= std::max({std::abs(toward.x), std::abs(toward.y), std::abs(toward.z)});  // Lest its square overflow.
  return {origin, toward / (glm::length(toward) * voxel_size), range};
}

HitSurface HitSurface::at(const RayHit& hit) {
  const ChunkVoxel place = ChunkVoxel::of(hit.voxel);
  const Voxel voxel = *hit.chunk->voxel(place);
  return {voxel, hit.chunk->veneers().find(place, hit.face),
          voxel.plane ? voxel.plane : CrackPlane::across(axis_of(hit.face))};
}

std::string_view HitSurface::sound(const MaterialTable& materials, std::string Sounds::* kind) const {
  const std::string& outer = materials[look().material].sounds.*kind;
  return outer.empty() ? materials[voxel.look.material].sounds.*kind : outer;
}

RayHit stop_at(const Ray& ray, VoxelCoord voxel, int axis, const Chunk* chunk) {
  if (axis == no_axis) axis = axis_behind(ray, voxel);
  const double from = glm::value_ptr(ray.origin)[axis];  // Its own operator would branch on the axis.
  const double speed = glm::value_ptr(ray.direction)[axis];
  const bool backward = speed < 0;
  const int plane = std::array{voxel.x, voxel.y, voxel.z}[axis] + backward;
  const double distance = (plane - from) / speed;
  return {chunk ? RayOutcome::hit : RayOutcome::not_resident, face_of(axis, backward), voxel,
          std::min(std::max(0.0, distance), ray.range), chunk};
}

RayHit cast_ray(const Grid& grid, const Ray& ray) {
  return closest_hit(grid, ray, [](const RayHit&) { return true; });
}

RayHit cast_ray(const Grid& grid, const Ray& ray, const std::function<bool(const RayHit&)>& stops) {
  return closest_hit(grid, ray, stops);
}

RayOutcome any_hit(const Grid& grid, const Ray& ray) {
  RayOutcome outcome = RayOutcome::miss;
  if (!ray.usable()) return outcome;
  const Crossings crossings(ray);
  for (ChunkWalk walk(grid, crossings);; walk.advance(crossings)) {
    const ChunkView view = walk.seek(grid, crossings);
    if (view.presence == Presence::air) return outcome;
    if (!view.chunk) {
      outcome = RayOutcome::not_resident;
    } else if (walk_chunk(crossings, walk, *view.chunk, [](VoxelCoord, RayTime) { return true; })) {
      return RayOutcome::hit;
    }
  }
}

}  // namespace brickyard
