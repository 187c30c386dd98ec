#pragma once

#include <vector>

#include "runtime/character/sweep.hpp"

namespace brickyard::test {

/// Where the runtime's character gets from `start`, half a metre at a time, upright and with no jump and no fall.
[[nodiscard]] std::vector<glm::dvec3> walked_from(glm::dvec3 start, const Obstacles& obstacles);

}  // namespace brickyard::test
