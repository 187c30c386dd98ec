#include "bake/lint/wording.hpp"

#include <fmt/core.h>

namespace brickyard {

std::string with_commas(std::uint64_t count) {
  return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::string in_metres(VoxelCoord at, const Scene& scene) {
  const glm::dvec3 place = glm::dvec3(at.vec()) * scene.catalog.voxel_size;
  return fmt::format("{:.8g}, {:.8g}, {:.8g} m", place.x, place.y, place.z);
}

VoxelCoord voxel_at(glm::dvec3 point, const Scene& scene) {
  constexpr double rounding = 1e-6, limit = coordinate_limit;
  return VoxelCoord::of(glm::clamp(glm::floor(point / scene.catalog.voxel_size + rounding), -limit, limit));
}

TextPlace place_of_entry(std::uint32_t entry, const Scene& scene) {
  return entry < scene.objects.size() ? scene.objects[entry].place : TextPlace{};
}

Finding about(const Placement& placement, const Scene& scene, Finding finding) {
  finding.object = placement.object;
  if (!finding.at) finding.at = voxel_at(placement.transform[3], scene);
  finding.place = place_of_entry(placement.entry, scene);
  finding.is_waived = placement.waived.contains(finding.rule);
  return finding;
}

}  // namespace brickyard
