#pragma once

#include <optional>
#include <string>
#include <utility>

#include "editor/tools/workspace.hpp"

namespace brickyard::editor {

/// Axes whose z is `normal`, with x level and y as near to up as it can be.
[[nodiscard]] glm::dmat3 axes_facing(glm::dvec3 normal);
[[nodiscard]] bool is_on_grid(glm::dvec3 direction);

/// The plane of a spot, to draw on.
struct WorkPlane {
  glm::dmat4 space{1};  ///< The plane is its z = 0. If it lies on the voxel grid, so do its x and y.
  std::string host;     ///< The object that what is drawn should follow, or empty.

  [[nodiscard]] static WorkPlane at(const Spot& spot, const Workspace& workspace, const BakedLevel& level);
  /// The level plane through a point.
  [[nodiscard]] static WorkPlane level_at(double height);

  [[nodiscard]] glm::dvec3 normal() const { return space[2]; }
  [[nodiscard]] glm::dvec3 point(glm::dvec2 at, double out = 0) const { return space * glm::dvec4(at, out, 1); }
  [[nodiscard]] glm::dvec2 place_of(glm::dvec3 point) const { return glm::inverse(space) * glm::dvec4(point, 1); }
  [[nodiscard]] std::optional<glm::dvec2> place_in(const Sight& sight) const;
};

/// Puts an object on a host, if there is one, at `space` of the level.
void place_on(LevelObject& object, const std::string& host, const glm::dmat4& space, const Outline& outline);

/// A box of some space, as the level's own axes describe it if they can.
[[nodiscard]] std::pair<glm::dmat4, glm::dvec3> squared_up(const Bounds& box, const glm::dmat4& space);

}  // namespace brickyard::editor
