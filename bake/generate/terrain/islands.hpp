#pragma once

#include "bake/generate/terrain/ground.hpp"

namespace brickyard {

/// Removes exactly the voxels that no path through faces joins to the terrain's floor, however far that path leads out
/// of the box. Each piece that the box does not show to stand is followed through the terrain itself, lowest voxels
/// first, until it meets the floor or comes to its end.
void remove_islands(const TerrainField& field, TerrainGround& ground);

}  // namespace brickyard
