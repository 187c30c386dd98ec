#pragma once

#include <span>

#include "bake/voxelize/work_triangle.hpp"

namespace brickyard {

/// Rule 2, first half: keeps what slips between the centres. The centres are the corners of a lattice of segments,
/// squares and cubes. Each of those that a closed part meets must have a kept corner; if it has none, it gets the one
/// nearest to the part. Then no path of air crosses the part, and its voxels touch at least diagonally.
void keep_thin_parts(std::span<const WorkTriangle> triangles, const WorkBox& region, WorkGrid& kept);

}  // namespace brickyard
