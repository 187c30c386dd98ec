#pragma once

#include "bake/scene/scene.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// From a placement's mesh to the voxel grid.
[[nodiscard]] glm::dmat4 to_voxels(const Placement& placement, double voxel_size);

/// Refuses a scene whose coordinates, objects or surface are too large, having taken no memory for it. If it is only a
/// part of a level, the rest adds voxels within `rest`.
[[nodiscard]] Result<> check_limits(const Scene& scene, const ChunkBox& rest = {});

/// The refusal for a level of about that many bricks, of which `largest` has the most.
[[nodiscard]] Error too_many_bricks(const Scene& scene, double bricks, const Placement& largest);

}  // namespace brickyard
