#pragma once

#include "bake/voxelize/placed_model.hpp"
#include "bake/voxelize/snapped_mesh.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// The voxels whose centres some leaky walls hold, found through OpenVDB. Openings up to twice `radius` wide, in
/// voxels, count as closed. There are some walls, and the model may be empty.
[[nodiscard]] Result<PlacedModel> fill_leaky_walls(const std::vector<GridPoint>& points,
                                                   std::span<const Triangle> walls, float radius);

}  // namespace brickyard
