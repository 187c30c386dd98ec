#include "runtime/c/filtered.hpp"
#include "runtime/c/values.hpp"
#include "runtime/query/firm_ray.hpp"

namespace brickyard::c {
namespace {

by_hit blank_hit(RayOutcome outcome, VoxelCoord voxel, glm::dvec3 normal) {
  const by_hit_kind kind = outcome == RayOutcome::hit    ? BY_HIT_SURFACE
                           : outcome == RayOutcome::miss ? BY_HIT_NONE
                                                         : BY_HIT_NOT_RESIDENT;
  return {.kind = kind, .voxel = to_c(voxel), .normal = to_c(normal)};
}

void add_surface(by_hit& hit, const HitSurface& surface) {
  hit.material = to_c(surface.voxel.look.material);
  hit.surface_material = to_c(surface.look().material);
  hit.color = to_c(surface.look().color);
  hit.damage = surface.voxel.damage;
}

Ray ray_of(const by_ray& asked, std::size_t index, double voxel_size) try {
  check_reserved(asked, "ray");
  check_reserved(asked.ignore, "ignore");
  const glm::dvec3 direction = from_c(asked.direction, "direction");
  require(direction != glm::dvec3(0), "direction", "is zero");
  require(asked.range >= 0, "range", "is negative or not a number");
  const Ray ray =
      Ray::in_metres(from_c(asked.origin, "origin"), direction, asked.range == 0 ? HUGE_VAL : asked.range, voxel_size);
  require(ray.usable(), "origin", "is past the limit of 16,777,216 voxels");
  return ray;
} catch (const Refusal& refusal) {
  refuse(refusal.status, "ray " + std::to_string(index) + ": " + refusal.message);
}

/// The nearer of a hit on the world and any on debris. `on_world` is the first of any form.
by_hit nearest_hit(const WorldObject& own, Ray ray, const by_filter& ignore, RayHit on_world) {
  const MaterialTable& materials = own.world.catalog().materials;
  if (ignore.soft && on_world) on_world = cast_firm_ray(own.world.grid(), materials, ray);
  if (on_world.outcome != RayOutcome::miss) ray.range = on_world.distance;
  by_hit hit = blank_hit(on_world.outcome, on_world.voxel, normal_of(on_world.face));
  hit.distance = on_world.distance;
  const Filtered filtered(own, ignore, "ignore");
  if (const auto on_piece =
          cast_ray(filtered.obstacles().pieces, ray, own.voxel_size(), ignore.soft ? &materials : nullptr)) {
    hit = blank_hit(RayOutcome::hit, on_piece->voxel, on_piece->normal);
    hit.debris = to_c(on_piece->debris);
    hit.distance = on_piece->distance;
    add_surface(hit, on_piece->surface);
  } else if (on_world) {
    add_surface(hit, HitSurface::at(on_world));
  }
  if (hit.kind != BY_HIT_NONE) hit.position = to_c((ray.origin + ray.direction * hit.distance) * own.voxel_size());
  return hit;
}

by_hit swept_hit(by_world world, const by_sweep& asked, const auto& shape, glm::dvec3 middle) {
  const Held<const WorldObject> own(world);
  const Filtered filtered(*own, asked.ignore, "ignore");
  const glm::dvec3 motion = from_c(asked.motion, "motion");
  const SweepHit swept = sweep(filtered.obstacles(), shape, motion);
  by_hit hit = blank_hit(swept.outcome, swept.voxel, swept.normal);
  hit.debris = to_c(swept.debris);
  hit.distance = glm::length(motion) * swept.fraction;
  hit.position = to_c(middle + motion * swept.fraction);
  if (swept.began_inside && hit.kind == BY_HIT_SURFACE) {
    hit.kind = BY_HIT_INSIDE;
  } else if (const std::optional<HitSurface> surface = swept.surface(filtered.obstacles())) {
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
      answers[index] = nearest_hit(*own, ray, rays[index].ignore, first);
    };
    if (count == 1) {
      const Ray ray = ray_of(needed(rays, "rays"), 0, own->voxel_size());
      return answer(0, ray, cast_ray(grid, ray));
    }
    std::vector<Ray> batch;
    batch.reserve(count);
    for (const by_ray& ray : items(rays, count, "rays")) batch.push_back(ray_of(ray, batch.size(), own->voxel_size()));
    std::vector<RayHit> on_world(count);
    cast_rays(grid, batch, on_world);
    for (std::size_t ray = 0; ray < count; ++ray) answer(ray, batch[ray], on_world[ray]);
  });
}

BY_API by_status by_world_sweep(by_world world, const by_sweep* sweep, by_hit* hit) {
  return guarded([&] {
    const by_sweep& asked = sized(sweep, "sweep");
    if (number_in(asked.shape) == BY_SHAPE_BOX) {
      const auto [low, high] = from_c(asked.box, "box");
      const UprightBox box{(low + high) / 2.0, (high - low) / 2.0};
      needed(hit, "hit") = swept_hit(world, asked, box, box.centre);
    } else {
      require(number_in(asked.shape) == BY_SHAPE_CAPSULE, "shape", "is no by_shape");
      const Capsule capsule{from_c(asked.from, "from"), from_c(asked.to, "to"), not_negative(asked.radius, "radius")};
      needed(hit, "hit") = swept_hit(world, asked, capsule, (capsule.from + capsule.to) / 2.0);
    }
  });
}

}  // extern "C"
}  // namespace brickyard::c
