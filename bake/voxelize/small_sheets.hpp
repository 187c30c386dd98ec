#pragma once

#include <span>
#include <vector>

#include "bake/voxelize/snapped_mesh.hpp"
#include "bake/voxelize/work_grid.hpp"

namespace brickyard {

/// Rule 3 for triangles that span at most two voxels on each axis, as those of a scan do. It keeps what `keep_sheet`
/// would, for eight triangles at a time.
class SmallSheets {
 public:
  /// Keeps the small ones among `chosen`, and returns the others. All must touch the work grid that starts at `origin`.
  [[nodiscard]] std::vector<std::uint32_t> keep(const std::vector<GridPoint>& points,
                                                std::span<const Triangle> triangles,
                                                std::span<const std::uint32_t> chosen, VoxelCoord origin,
                                                WorkGrid& kept);

 private:
  // A triangle's voxels would take nine rows of the grid, but they fit one word here. Each is a cube of 4³ voxels,
  // as bits x + 4z + 16y, and one starts at every second voxel. All are zero between calls.
  std::vector<std::uint64_t> cubes_;
  std::vector<std::uint16_t> used_;
};

}  // namespace brickyard
