#pragma once

#include <optional>

#include "bake/compose/plan.hpp"

namespace brickyard {

/// The layer of voxels that the scene's ground lies in, if it has one. The plan must have its jobs.
[[nodiscard]] std::optional<int> find_ground_layer(const Plan& plan);

}  // namespace brickyard
