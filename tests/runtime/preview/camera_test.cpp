#include "runtime/preview/camera.hpp"

#include <catch2/catch.hpp>

#include "tests/fixtures/random_voxels.hpp"

namespace brickyard::preview {

TEST_CASE("a framed box just fits, and a point lies on the ray through its place") {
  constexpr glm::ivec2 size{300, 200};
  test::Dice dice(7);
  for (int round = 0; round < 200; ++round) {
    const glm::dvec3 low = dice.vector(-50, 50), extent = dice.vector(0.1, 30);
    const Camera aimed{.eye = round < 2 ? glm::dvec3(0, 1, 0) : dice.vector(-1, 1),
                       .height = round % 2 == 0 ? std::optional(1.0) : std::nullopt};
    const Camera camera = aimed.framing(low, low + extent, size);
    double farthest = 0;
    for (int corner = 0; corner < 8; ++corner) {
      const glm::dvec3 point = low + extent * glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2);
      const glm::dvec3 place = camera.project(point, size);
      const glm::dvec2 out = glm::abs(glm::dvec2(place) / glm::dvec2(size) * 2.0 - 1.0);
      farthest = std::max({farthest, out.x, out.y});
      const Ray ray = camera.ray_through(place, size, 1);
      REQUIRE(place.z > 0);
      REQUIRE(glm::length(glm::cross(point - ray.origin, ray.direction)) < 1e-6);
    }
    REQUIRE(farthest == Approx(0.96).margin(0.01));
  }
}

}  // namespace brickyard::preview
