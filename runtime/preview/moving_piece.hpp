#pragma once

#include "runtime/world/grid.hpp"

namespace brickyard::preview {

/// Voxels of the world's size that move as one. Their point p, in metres, is drawn at `axes * p + position`.
struct MovingPiece {
  std::uint64_t id = 0;  ///< While it stays the same, only changes to the voxels are uploaded.
  Grid voxels;
  glm::dmat3 axes{1};  ///< A rotation.
  glm::dvec3 position{0};
};

}  // namespace brickyard::preview
