#pragma once

#include <functional>

#include "bake/voxelize/work_triangle.hpp"

namespace brickyard {

/// Rule 3: keeps each voxel of `region` in which the triangle has area. That is the thinnest sheet that is both free
/// of holes and face-connected. With `present`, it keeps only the voxels for which that is true.
void keep_sheet(const WorkTriangle& triangle, const WorkBox& region, WorkGrid& kept,
                const std::function<bool(WorkCoord)>* present = nullptr);

}  // namespace brickyard
