#include "runtime/debris/posed_piece.hpp"

#include "runtime/query/firm_ray.hpp"
#include "runtime/query/ray_walk.hpp"

namespace brickyard {
namespace {

/// Whether a ray comes within a hair of a box, and how far it has come by then.
std::optional<double> entry_into(const VoxelBox& box, const Ray& ray) {
  constexpr double hair = 1e-3;
  double entry = 0, exit = ray.range;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = box.min[axis] - hair - ray.origin[axis], high = box.max[axis] + hair - ray.origin[axis];
    if (ray.direction[axis] == 0) {
      if (low > 0 || high < 0) return std::nullopt;
      continue;
    }
    const auto [near, far] = std::minmax({low / ray.direction[axis], high / ray.direction[axis]});
    entry = std::max(entry, near);
    exit = std::min(exit, far);
  }
  return entry <= exit ? std::optional(entry) : std::nullopt;
}

/// An array is so small that a step for each voxel is the fastest way through it.
std::optional<PieceHit> walk_array(const VoxelArray& array, const Ray& ray, double entry, const MaterialTable* firm) {
  const auto stops = [&](VoxelCoord at) {
    return array.solid(at) && (!firm || (*firm)[array.voxel(at)->look.material].form == Form::cube);
  };
  const glm::dvec3 start = ray.origin + ray.direction * entry;
  VoxelCoord at;
  for (int axis = 0; axis < 3; ++axis) {
    at[axis] = static_cast<int>(ray.direction[axis] < 0 ? std::ceil(start[axis]) - 1 : std::floor(start[axis]));
  }
  RayHit hit = stop_at(ray, at, no_axis, nullptr);
  for (const VoxelBox around = array.bounds().grown(1); !stops(at);) {
    int crossed = 0;
    hit.distance = std::numeric_limits<double>::infinity();
    for (int axis = 0; axis < 3; ++axis) {
      if (ray.direction[axis] == 0) continue;
      const double distance = (at[axis] + (ray.direction[axis] > 0) - ray.origin[axis]) / ray.direction[axis];
      if (distance < hit.distance) crossed = axis;
      hit.distance = std::min(hit.distance, distance);
    }
    hit.face = face_of(crossed, ray.direction[crossed] < 0);
    at = at - normal_of(hit.face);
    if (hit.distance > ray.range || !around.contains(at)) return std::nullopt;
  }
  const Voxel voxel = *array.voxel(at);
  const CrackPlane plane = voxel.plane ? voxel.plane : CrackPlane::across(axis_of(hit.face));
  return PieceHit{{}, at, hit.face, {}, hit.distance, {voxel, array.veneer(at, hit.face), plane}};
}

Ray ray_for(const Pose& pose, const Ray& ray, double voxel_size) {
  return {(ray.origin - pose.position / voxel_size) * pose.axes, ray.direction * pose.axes, ray.range};
}

}  // namespace

bool PosedPiece::is_near(const Ray& ray, double voxel_size) const {
  return entry_into(debris->bounds, ray_for(pose, ray, voxel_size)).has_value();
}

std::optional<PieceHit> cast_ray(const Debris& debris, const Ray& ray, const MaterialTable* firm) {
  const std::optional<double> entry = ray.usable() ? entry_into(debris.bounds, ray) : std::nullopt;
  if (!entry) return std::nullopt;
  std::optional<PieceHit> found;
  if (const auto* array = std::get_if<VoxelArray>(&debris.storage)) {
    found = walk_array(*array, ray, *entry, firm);
  } else {
    const Grid& grid = std::get<Grid>(debris.storage);
    const RayHit hit = firm ? cast_firm_ray(grid, *firm, ray) : cast_ray(grid, ray);
    if (hit) found = {{}, hit.voxel, hit.face, {}, hit.distance, HitSurface::at(hit)};
  }
  if (found) {
    found->debris = debris.id;
    found->normal = normal_of(found->face);
  }
  return found;
}

std::optional<PieceHit> cast_ray(std::span<const PosedPiece> pieces, const Ray& ray, double voxel_size,
                                 const MaterialTable* firm) {
  std::optional<PieceHit> nearest;
  for (const auto& [debris, pose] : pieces) {
    Ray own = ray_for(pose, ray, voxel_size);
    if (nearest) own.range = nearest->distance;
    if (const auto hit = cast_ray(*debris, own, firm); hit && (!nearest || hit->distance < nearest->distance)) {
      nearest = hit;
      nearest->normal = pose.axes * hit->normal;
    }
  }
  return nearest;
}

}  // namespace brickyard
