#pragma once

#include "runtime/query/ray.hpp"

namespace brickyard {

/// The closest hit of a ray that passes through fluids and billboards, as a bullet does.
[[nodiscard]] inline RayHit cast_firm_ray(const Grid& grid, const MaterialTable& materials, const Ray& ray) {
  return cast_ray(grid, ray, [&](const RayHit& hit) {
    return materials[hit.chunk->brick(slot_of(hit.voxel)).looks()[cell_of(hit.voxel)].material].form == Form::cube;
  });
}

}  // namespace brickyard
