#pragma once

#include <glm/glm.hpp>

#include "formats/voxel/look.hpp"

namespace brickyard {

/// A voxel of debris that is gone, for a particle to take its place.
struct Crumb {
  glm::dvec3 position{0};  ///< Metres.
  glm::vec3 velocity{0};
  Look look;
};

}  // namespace brickyard
