#pragma once

#include "editor/tools/workspace.hpp"

namespace brickyard::editor {

/// The box around some objects whose sides can be pulled: on a lone object's own axes, or else on the level's.
struct StretchBox {
  Ids ids;
  glm::dmat4 space{1};
  Bounds bounds;
  double rim = 0;  ///< What lies within this of a side goes with it.
  bool can_stretch = false;

  [[nodiscard]] static StretchBox around(const Workspace& workspace, const Ids& ids);
  [[nodiscard]] glm::dvec3 outward(Face face) const { return glm::dmat3(space) * glm::dvec3(normal_of(face)); }
};

/// Pulls one side outward. What lies at that side moves with it, what reaches to it grows, and the rest stays: so a
/// room's far wall takes its windows and its paper along, and a window's frame keeps its thickness. A lone asset,
/// cylinder or sphere is scaled, with its paint.
[[nodiscard]] Edit stretch(StretchBox box, Face face, double by);

/// Gives an object the values that were typed for it. A box or a room of a new size is stretched to that, so what is at
/// its far sides goes with them.
[[nodiscard]] Edit retype(const Workspace& workspace, LevelObject typed);

}  // namespace brickyard::editor
