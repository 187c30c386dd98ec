#pragma once

#include <functional>
#include <vector>

#include "bake/scene/scene.hpp"

namespace brickyard {

/// Adds a warning for each stroke or patch of veneer that covers no face. `shows` tells whether a placement covers any.
void add_lost_paint(const Scene& scene, const std::function<bool(std::size_t step)>& shows,
                    std::vector<Finding>& findings);

}  // namespace brickyard
