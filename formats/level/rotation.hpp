#pragma once

#include <glm/glm.hpp>

namespace brickyard {

/// The cosine and sine of an angle. Exact at multiples of 90 degrees.
[[nodiscard]] glm::dvec2 direction_at(double degrees);

/// Turns about the fixed axes X, then Y, then Z. Exact at multiples of 90 degrees.
[[nodiscard]] glm::dmat3 rotation_matrix(glm::dvec3 degrees);

}  // namespace brickyard
