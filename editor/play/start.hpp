#pragma once

#include <optional>

#include "editor/tools/viewpoint.hpp"
#include "formats/package/package.hpp"

namespace brickyard::editor {

/// Where a player comes into a level. They are put on whatever is below `at`.
struct PlayStart {
  glm::dvec3 at{0};
  double yaw = 0;  ///< As a viewpoint's.

  /// At the first spawn with "player" in its name, or else the first of all, facing its own -z.
  [[nodiscard]] static std::optional<PlayStart> at_marker(const Catalog& catalog);
  [[nodiscard]] static PlayStart at_camera(const Viewpoint& viewpoint);
  /// A few steps before the middle of the level's front.
  [[nodiscard]] static PlayStart before(const Package& package);
};

}  // namespace brickyard::editor
