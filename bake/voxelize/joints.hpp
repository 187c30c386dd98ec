#pragma once

#include <functional>
#include <span>

#include "bake/voxelize/work_triangle.hpp"

namespace brickyard {

/// Rule 2, second half: where kept voxels touch only at an edge or a corner, adds the voxels between them that are
/// nearest to the surface, since only faces carry support. What rule 1 gave to thick parts, or to parts that lie on
/// the grid, stays exactly as it is. `centres` are the voxels of rule 1. `triangles` is asked only if there are joints.
void mend_joints(const std::function<std::span<const WorkTriangle>()>& triangles, const WorkGrid& centres,
                 const WorkBox& region, WorkGrid& kept);

}  // namespace brickyard
