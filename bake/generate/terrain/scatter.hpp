#pragma once

#include <vector>

#include "bake/generate/terrain/field.hpp"

namespace brickyard {

/// Where one of a terrain's prefabs stands.
struct TerrainSpot {
  std::size_t prefab;
  VoxelCoord ground;  ///< The voxel under its origin.
  int quarter_turns;
};

/// Each is on dry ground with no cave under it. They come in woods and clearings.
[[nodiscard]] std::vector<TerrainSpot> scatter_prefabs(const TerrainField& field);

}  // namespace brickyard
