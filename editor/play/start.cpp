#include "editor/play/start.hpp"

#include "formats/io/text.hpp"

namespace brickyard::editor {

std::optional<PlayStart> PlayStart::at_marker(const Catalog& catalog) {
  for (const Marker& marker : catalog.markers) {
    std::string name = fold_case(marker.name);
    std::erase_if(name, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
    if (!name.starts_with("spawn") && !name.starts_with("playerstart")) continue;
    return PlayStart{marker.position + marker.axes * (marker.size * glm::dvec3(0.5, 0, 0.5)),
                     glm::degrees(std::atan2(marker.axes[2].x, marker.axes[2].z))};
  }
  return std::nullopt;
}

PlayStart PlayStart::at_camera(const Viewpoint& viewpoint) { return {viewpoint.eye(), viewpoint.yaw}; }

PlayStart PlayStart::before(const Package& package) {
  constexpr double steps = 4;
  const VoxelBox& bounds = package.info().totals.bounds;
  const glm::dvec3 front(bounds.min.x + bounds.size().x / 2.0, bounds.min.y, bounds.max.z);
  return {front * package.catalog().voxel_size + glm::dvec3(0, 0, steps)};
}

}  // namespace brickyard::editor
