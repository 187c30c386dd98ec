#pragma once

#include <vector>

#include "bake/lint/evidence.hpp"

namespace brickyard {

/// The voxel that must be free for a spawn. The one below is forgiven, since the steps of a slope stand that far out of
/// its surface.
[[nodiscard]] VoxelCoord clearance_of(const Spawn& spawn, const Scene& scene);
/// Whether that voxel of a chunk is one in which nobody can stand.
[[nodiscard]] bool buries(const Chunk& chunk, VoxelCoord at, const Scene& scene);
[[nodiscard]] Finding buried_spawn_finding(const Spawn& spawn, const Placement& owner, const Scene& scene);

/// A ground that misses the level, buried spawns, edge joints and floating pieces.
[[nodiscard]] Result<> add_voxel_findings(const Evidence& evidence, std::vector<Finding>& findings);

}  // namespace brickyard
