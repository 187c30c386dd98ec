#pragma once

#include <string>

#include "formats/io/result.hpp"
#include "formats/level/level.hpp"

namespace brickyard {

/// Below, a brick is too thin for a wall that styles cut into. Above, a voxel is too high for a step.
inline constexpr double finest_dungeon_voxel = 0.05, coarsest_dungeon_voxel = 0.25;

/// The level that a dungeon stands for, as a prefab does for its file. Its objects that name no material are the rock.
/// It refuses a voxel size at which it could not be walked.
[[nodiscard]] Result<Level> expand_dungeon(const DungeonObject& keys, const std::string& label, double voxel_size);

}  // namespace brickyard
