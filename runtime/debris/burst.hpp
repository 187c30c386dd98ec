#pragma once

#include <optional>
#include <vector>

#include "runtime/debris/crumb.hpp"
#include "runtime/world/events.hpp"

namespace brickyard {

/// Removed voxels that fly off as chips. Lengths are metres.
struct Burst {
  std::vector<Rubble> rubble;      ///< Of the world. Its chips have their materials' colours.
  std::vector<Crumb> crumbs;       ///< Of debris. Their chips keep their velocities and looks.
  std::optional<glm::dvec3> from;  ///< Chips are pushed away from it. With none, they scatter.
  double speed = 2;                ///< The most that they gain.
};

}  // namespace brickyard
