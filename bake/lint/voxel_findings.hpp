#pragma once

#include <vector>

#include "bake/lint/evidence.hpp"

namespace brickyard {

/// A ground that misses the level, buried spawns, edge joints and floating pieces.
[[nodiscard]] Result<> add_voxel_findings(const Evidence& evidence, std::vector<Finding>& findings);

}  // namespace brickyard
