#pragma once

#include <vector>

#include "bake/lint/evidence.hpp"

namespace brickyard {

/// How many voxels from its light a fitting is looked for.
inline constexpr int fitting_reach = 64;

/// The voxels that the scene's lights belong to. A wish that finds none gives no fitting.
[[nodiscard]] Result<std::vector<Fitting>> find_fittings(const Evidence& evidence);

/// One for each such wish.
[[nodiscard]] Result<> add_lost_fittings(const Evidence& evidence, std::vector<Finding>& findings);

}  // namespace brickyard
