#pragma once

#include "bake/scene/scene.hpp"
#include "bake/volume/look_brick.hpp"
#include "formats/voxel/brick.hpp"

namespace brickyard {

/// Gives voxels the looks of a voxel asset's cells, in the materials that its placement has for the slots.
void paint_from_model(const LookBrick& cells, const Placement& placement, const MaterialTable& materials, Brick& brick);

}  // namespace brickyard
