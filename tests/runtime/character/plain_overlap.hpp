#pragma once

#include "runtime/character/sweep.hpp"
#include "tests/fixtures/random_voxels.hpp"

namespace brickyard::test {

// Whether a shape that is `margin` metres larger is inside any voxel, the obvious way: a voxel at a time.

[[nodiscard]] bool plainly_overlaps(const Obstacles& obstacles, const UprightBox& box, double margin);
[[nodiscard]] bool plainly_overlaps(const Obstacles& obstacles, const Capsule& capsule, double margin);

[[nodiscard]] glm::dmat3 random_rotation(Dice& dice);

}  // namespace brickyard::test
