#include "editor/play/start.hpp"

#include "bake/scene/spawn.hpp"
#include "formats/io/text.hpp"

namespace brickyard::editor {

std::optional<PlayStart> PlayStart::at_marker(const Catalog& catalog) {
  std::optional<PlayStart> first;
  for (const Marker& marker : catalog.markers) {
    const std::optional<glm::dvec3> point = spawn_point(marker);
    if (!point) continue;
    const PlayStart start{*point, glm::degrees(std::atan2(marker.axes[2].x, marker.axes[2].z))};
    if (fold_case(marker.name).find("player") != std::string::npos) return start;
    if (!first) first = start;
  }
  return first;
}

PlayStart PlayStart::at_camera(const Viewpoint& viewpoint) { return {viewpoint.eye(), viewpoint.yaw}; }

PlayStart PlayStart::before(const Package& package) {
  constexpr double steps = 4;
  const VoxelBox& bounds = package.info().totals.bounds;
  const glm::dvec3 front(bounds.min.x + bounds.size().x / 2.0, bounds.min.y, bounds.max.z);
  return {front * package.catalog().voxel_size + glm::dvec3(0, 0, steps)};
}

}  // namespace brickyard::editor
