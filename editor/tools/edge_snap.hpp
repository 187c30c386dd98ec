#pragma once

#include "editor/tools/work_plane.hpp"

namespace brickyard::editor {

/// Snaps places of a work plane to the grid, or to the edges of the object under a spot where those are close in the
/// picture. From afar, an edge is too fine to hit.
class EdgeSnap {
 public:
  EdgeSnap(const Workspace& workspace, const WorkPlane& plane, const Spot& spot);

  [[nodiscard]] glm::dvec2 snapped(glm::dvec2 place) const;

 private:
  const Workspace& workspace_;
  WorkPlane plane_;
  Bounds edges_;  // In the plane's space. Empty if the object is no box on its axes.
};

}  // namespace brickyard::editor
