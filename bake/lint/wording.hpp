#pragma once

#include <string>
#include <string_view>

#include "bake/scene/scene.hpp"

namespace brickyard {

/// "1,234,567".
[[nodiscard]] std::string with_commas(std::uint64_t count);
/// "1.5, 0, -2 m".
[[nodiscard]] std::string in_metres(VoxelCoord at, const Scene& scene);

/// The voxel that holds a point, which is in metres and may be past the limit of coordinates.
[[nodiscard]] VoxelCoord voxel_at(glm::dvec3 point, const Scene& scene);
/// Where the root level has the object of that entry.
[[nodiscard]] TextPlace place_of_entry(std::uint32_t entry, const Scene& scene);
/// Gives a finding the object, line and waivers of a placement, and its origin unless it has a position.
[[nodiscard]] Finding about(const Placement& placement, const Scene& scene, Finding finding);

}  // namespace brickyard
