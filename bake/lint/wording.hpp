#pragma once

#include <string>

#include "bake/scene/scene.hpp"

namespace brickyard {

/// "1,234,567".
[[nodiscard]] std::string with_commas(std::uint64_t count);
/// "(1.5, 0, -2) m".
[[nodiscard]] std::string in_metres(VoxelCoord at, const Scene& scene);

}  // namespace brickyard
