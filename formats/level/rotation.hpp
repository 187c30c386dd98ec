#pragma once

#include <glm/glm.hpp>

namespace brickyard {

/// The cosine and sine of an angle. Exact at multiples of 90 degrees, and the same on every platform.
[[nodiscard]] glm::dvec2 direction_at(double degrees);

/// Turns about the fixed axes X, then Y, then Z. Exact at multiples of 90 degrees.
[[nodiscard]] glm::dmat3 rotation_matrix(glm::dvec3 degrees);

/// The angles for which `rotation_matrix` gives this rotation, to a millionth of a degree. Of the two answers, it is
/// the one that turns less about X and Z.
[[nodiscard]] glm::dvec3 rotation_angles(const glm::dmat3& rotation);

}  // namespace brickyard
