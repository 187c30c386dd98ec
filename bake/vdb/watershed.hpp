#pragma once

#include "bake/vdb/grids.hpp"

namespace brickyard {

/// Lists the voxels whose centres a leaky surface holds. An opening counts as closed if it is no wider than twice
/// `radius`, and at most half as wide as the room behind it.
void write_inside(const TriangleSoup& soup, float radius, ByteWriter& answer);

}  // namespace brickyard
