#pragma once

#include "bake/scene/scene.hpp"

namespace brickyard {

/// The voxel that holds a point, which is in metres and may be past the limit of coordinates.
[[nodiscard]] inline VoxelCoord voxel_at(glm::dvec3 point, const Scene& scene) {
  constexpr double rounding = 1e-6, limit = coordinate_limit;
  return VoxelCoord::of(glm::clamp(glm::floor(point / scene.catalog.voxel_size + rounding), -limit, limit));
}

/// Where the root level has the object of that entry.
[[nodiscard]] inline TextPlace place_of_entry(std::uint32_t entry, const Scene& scene) {
  return entry < scene.objects.size() ? scene.objects[entry].place : TextPlace{};
}

/// Gives a finding the object, line and waivers of a placement, and its origin unless it has a position.
[[nodiscard]] inline Finding about(const Placement& placement, const Scene& scene, Finding finding) {
  finding.object = placement.object;
  if (!finding.at) finding.at = voxel_at(placement.transform[3], scene);
  finding.place = place_of_entry(placement.entry, scene);
  finding.is_waived = placement.waived.contains(finding.rule);
  return finding;
}

}  // namespace brickyard
