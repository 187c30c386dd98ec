#include "runtime/c/filtered.hpp"
#include "runtime/c/values.hpp"
#include "runtime/query/firm_ray.hpp"

namespace brickyard::c {
namespace {

by_hit_kind kind_of(RayOutcome outcome) {
  return outcome == RayOutcome::hit ? BY_HIT_SURFACE : outcome == RayOutcome::miss ? BY_HIT_NONE : BY_HIT_NOT_RESIDENT;
}

by_hit blank_hit(RayOutcome outcome, VoxelCoord voxel, glm::dvec3 normal) {
  return {.kind = kind_of(outcome), .voxel = to_c(voxel), .normal = to_c(normal)};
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

std::optional<PieceHit> hit_on_debris(const WorldObject& own, const Ray& ray, const by_filter& ignore) {
  const Filtered filtered(own, ignore, "ignore");
  return cast_ray(filtered.obstacles().pieces, ray, own.voxel_size(),
                  ignore.soft ? &own.world.catalog().materials : nullptr);
}

/// The nearer of a hit on the world and any on debris. `on_world` is the first of any form.
by_hit nearest_hit(const WorldObject& own, Ray ray, const by_filter& ignore, RayHit on_world) {
  const MaterialTable& materials = own.world.catalog().materials;
  if (ignore.soft && on_world) on_world = cast_firm_ray(own.world.grid(), materials, ray);
  if (on_world.outcome != RayOutcome::miss) ray.range = on_world.distance;
  by_hit hit = blank_hit(on_world.outcome, on_world.voxel, normal_of(on_world.face));
  hit.distance = on_world.distance;
  if (const auto on_piece = hit_on_debris(own, ray, ignore)) {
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

/// Whether the world or debris is in the way. `on_world` is for voxels of any form.
by_hit_kind any_hit_kind(const WorldObject& own, const Ray& ray, const by_filter& ignore, RayOutcome on_world) {
  if (ignore.soft && on_world == RayOutcome::hit) {
    on_world = cast_firm_ray(own.world.grid(), own.world.catalog().materials, ray).outcome;
  }
  return on_world != RayOutcome::hit && hit_on_debris(own, ray, ignore) ? BY_HIT_SURFACE : kind_of(on_world);
}

/// `cast` asks the world's grid about all rays at once, and `finish` makes an answer of what it found for one.
template <class Found, class Answer>
void answer_rays(by_world world, std::span<const by_ray> asked, std::span<Answer> answers,
                 void (*cast)(const Grid&, std::span<const Ray>, std::span<Found>), const auto& finish) {
  const Held<const WorldObject> own(world);
  const auto answer = [&](std::span<Ray> rays, std::span<Found> found) {
    for (std::size_t i = 0; i < asked.size(); ++i) rays[i] = ray_of(asked[i], i, own->voxel_size());
    cast(own->world.grid(), rays, found);
    for (std::size_t i = 0; i < asked.size(); ++i) answers[i] = finish(*own, rays[i], asked[i].ignore, found[i]);
  };
  if (asked.size() == 1) {  // That needs no allocation.
    Ray ray;
    Found found{};
    return answer({&ray, 1}, {&found, 1});
  }
  std::vector<Ray> rays(asked.size());
  std::vector<Found> found(asked.size());
  answer(rays, found);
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
  return guarded(
      [&] { answer_rays(world, items(rays, count, "rays"), items(hits, count, "hits"), cast_rays, nearest_hit); });
}

BY_API by_status by_world_test_rays(by_world world, const by_ray* rays, uint32_t count, by_hit_kind* kinds) {
  return guarded(
      [&] { answer_rays(world, items(rays, count, "rays"), items(kinds, count, "kinds"), any_hits, any_hit_kind); });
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
