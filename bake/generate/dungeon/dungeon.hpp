#pragma once

#include <string>

#include "formats/io/result.hpp"
#include "formats/level/level.hpp"

namespace brickyard {

/// The level that a dungeon stands for, as a prefab does for its file. Its objects that name no material are the rock.
/// It refuses a voxel size at which it could not be walked.
[[nodiscard]] Result<Level> expand_dungeon(const DungeonObject& keys, const std::string& label, double voxel_size);

}  // namespace brickyard
