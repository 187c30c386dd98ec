#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"
#include "runtime/query/firm_ray.hpp"

namespace brickyard::c {
namespace {

by_hit blank_hit(RayOutcome outcome, VoxelCoord voxel, glm::dvec3 normal) {
  const by_hit_kind kind = outcome == RayOutcome::hit ? BY_HIT : outcome == RayOutcome::miss ? BY_MISS : BY_HIT_UNKNOWN;
  return {.kind = kind, .voxel = to_c(voxel), .debris = BY_NO_DEBRIS, .normal = to_c(normal)};
}

void add_surface(by_hit& hit, const HitSurface& surface) {
  hit.material = to_c(surface.voxel.look.material);
  hit.surface_material = to_c(surface.look().material);
  hit.color = to_c(surface.look().color);
  hit.damage = surface.voxel.damage;
}

Ray ray_of(const by_ray& asked, double voxel_size) {
  const Ray ray =
      Ray::in_metres(from_c(asked.origin, "origin"), from_c(asked.direction, "direction"), asked.range, voxel_size);
  require(ray.usable(), "rays",
          "has one with no direction, a range that is negative or not a number, or an origin too far out");
  return ray;
}

/// The nearer of a hit on the world and any on debris.
by_hit nearest_hit(const WorldObject& own, Ray ray, const RayHit& on_world) {
  if (on_world.outcome != RayOutcome::miss) ray.range = on_world.distance;
  by_hit hit = blank_hit(on_world.outcome, on_world.voxel, normal_of(on_world.face));
  hit.distance = on_world.distance;
  if (const std::optional<PieceHit> on_piece = cast_ray(own.pieces, ray, own.voxel_size())) {
    hit = blank_hit(RayOutcome::hit, on_piece->voxel, on_piece->normal);
    hit.debris = static_cast<std::uint64_t>(on_piece->debris);
    hit.distance = on_piece->distance;
    add_surface(hit, on_piece->surface);
  } else if (on_world) {
    add_surface(hit, HitSurface::at(on_world));
  }
  if (hit.kind != BY_MISS) hit.position = to_c((ray.origin + ray.direction * hit.distance) * own.voxel_size());
  return hit;
}

by_hit swept_hit(by_world world, const auto& shape, glm::dvec3 middle, glm::dvec3 motion) {
  const Held<const WorldObject> own(world);
  const SweepHit swept = sweep(own->obstacles(), shape, motion);
  by_hit hit = blank_hit(swept.outcome, swept.voxel, swept.normal);
  hit.debris = to_c(swept.debris);
  hit.distance = glm::length(motion) * swept.fraction;
  hit.position = to_c(middle + motion * swept.fraction);
  if (swept.began_inside && hit.kind == BY_HIT) {
    hit.kind = BY_HIT_INSIDE;
  } else if (const std::optional<HitSurface> surface = swept.surface(own->obstacles())) {
    add_surface(hit, *surface);
  }
  return hit;
}

}  // namespace

extern "C" {

BY_API by_status by_world_cast_rays(by_world world, const by_ray* rays, uint32_t count, by_hit* hits) {
  return guarded([&] {
    const Held<const WorldObject> own(world);
    const Grid& grid = own->world.grid();
    const std::span<by_hit> answers = items(hits, count, "hits");
    const auto answer = [&](std::size_t index, const Ray& ray, const RayHit& first) {
      const bool again = rays[index].firm && first;
      answers[index] = nearest_hit(*own, ray, again ? cast_firm_ray(grid, own->world.catalog().materials, ray) : first);
    };
    if (count == 1) {
      const Ray ray = ray_of(needed(rays, "rays"), own->voxel_size());
      return answer(0, ray, cast_ray(grid, ray));
    }
    std::vector<Ray> batch;
    batch.reserve(count);
    for (const by_ray& ray : items(rays, count, "rays")) batch.push_back(ray_of(ray, own->voxel_size()));
    std::vector<RayHit> on_world(count);
    cast_rays(grid, batch, on_world);
    for (std::size_t ray = 0; ray < count; ++ray) answer(ray, batch[ray], on_world[ray]);
  });
}

BY_API by_status by_world_sweep_box(by_world world, by_box box, by_vec3 motion, by_hit* hit) {
  return guarded([&] {
    const auto [low, high] = from_c(box, "box");
    const UprightBox shape{(low + high) / 2.0, (high - low) / 2.0};
    needed(hit, "hit") = swept_hit(world, shape, shape.centre, from_c(motion, "motion"));
  });
}

BY_API by_status by_world_sweep_capsule(by_world world, by_vec3 from, by_vec3 to, double radius, by_vec3 motion,
                                        by_hit* hit) {
  return guarded([&] {
    const Capsule shape{from_c(from, "from"), from_c(to, "to"), not_negative(radius, "radius")};
    needed(hit, "hit") = swept_hit(world, shape, (shape.from + shape.to) / 2.0, from_c(motion, "motion"));
  });
}

}  // extern "C"
}  // namespace brickyard::c
