#include "bake/lint/wording.hpp"

#include <fmt/core.h>

namespace brickyard {

std::string with_commas(std::uint64_t count) {
  return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::string in_metres(VoxelCoord at, const Scene& scene) {
  const glm::dvec3 place = glm::dvec3(at.vec()) * scene.catalog.voxel_size;
  return fmt::format("({:.8g}, {:.8g}, {:.8g}) m", place.x, place.y, place.z);
}

}  // namespace brickyard
