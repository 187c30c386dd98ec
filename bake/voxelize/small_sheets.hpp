#pragma once

#include <span>
#include <vector>

#include "bake/voxelize/snapped_mesh.hpp"
#include "bake/voxelize/work_grid.hpp"

namespace brickyard {

/// Rule 3 for those of the `chosen` triangles that span at most two voxels on each axis, as those of a scan do. It
/// keeps what `keep_sheet` would, for eight triangles at a time, and returns the other triangles. All must touch
/// the work grid that starts at `origin`.
[[nodiscard]] std::vector<std::uint32_t> keep_small_sheets(const std::vector<GridPoint>& points,
                                                           std::span<const Triangle> triangles,
                                                           std::span<const std::uint32_t> chosen, VoxelCoord origin,
                                                           WorkGrid& kept);

}  // namespace brickyard
