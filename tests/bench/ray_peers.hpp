#pragma once

#include <functional>
#include <span>

#include "runtime/query/ray.hpp"

namespace brickyard::bench {

/// Casts each ray, and gives the distance of its hit, or a negative one.
using RayPeer = std::function<void(std::span<const Ray> rays, std::span<float> distances)>;

/// NanoVDB's hierarchical DDA over the same voxels.
[[nodiscard]] RayPeer nanovdb_rays(const Grid& grid);
/// Embree over the fewest quads that the mesher makes of the same voxels.
[[nodiscard]] RayPeer embree_rays(const Grid& grid, const MaterialTable& materials);

}  // namespace brickyard::bench
