#pragma once

#include <glm/glm.hpp>

#include "formats/package/catalog.hpp"
#include "runtime/world/grid.hpp"

namespace brickyard {

struct MassProperties {
  double mass = 0;        ///< Kilograms.
  glm::dvec3 centre{0};   ///< Metres, in the grid's space.
  glm::dmat3 inertia{0};  ///< kg·m², about the centre, on the grid's axes.
  friend bool operator==(const MassProperties&, const MassProperties&) = default;
};

/// Of a grid's resident voxels, each a solid cube of its material. With no mass, the centre is that of the bounds.
[[nodiscard]] MassProperties weigh(const Grid& grid, const Catalog& catalog);

}  // namespace brickyard
