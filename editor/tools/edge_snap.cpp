#include "editor/tools/edge_snap.hpp"

#include "editor/document/arrange.hpp"

namespace brickyard::editor {

EdgeSnap::EdgeSnap(const Workspace& workspace, const WorkPlane& plane, const Spot& spot)
    : workspace_(workspace), plane_(plane) {
  const OutlineEntry* entry =
      spot.voxel ? workspace.document.outline().find(workspace.baked->maker_of(*spot.voxel, spot.face)) : nullptr;
  if (!entry || !size_of(entry->object->details)) return;
  const glm::dmat4 to_plane = glm::inverse(plane.space) * entry->space;
  if (is_on_grid(to_plane[0]) && is_on_grid(to_plane[1])) edges_.include(workspace.own_bounds(*entry), to_plane);
}

glm::dvec2 EdgeSnap::snapped(glm::dvec2 place) const {
  constexpr double pull_pixels = 8, pull_steps = 1.5;
  glm::dvec2 result = workspace_.snapped(place);
  const std::optional<glm::dvec2> seen = workspace_.viewpoint.place_of(plane_.point(place));
  for (int axis = 0; axis < 2 && seen && !edges_.empty(); ++axis) {
    glm::dvec2 on_edge = place;
    on_edge[axis] = place[axis] < edges_.centre()[axis] ? edges_.low[axis] : edges_.high[axis];
    const glm::dvec3 point = plane_.point(on_edge);
    if (glm::distance(place, on_edge) < pull_steps * workspace_.step() &&
        workspace_.viewpoint.distance_to(*seen, point, point) < pull_pixels)
      result[axis] = tidy(on_edge[axis]);
  }
  return result;
}

}  // namespace brickyard::editor
