#pragma once

#include <map>
#include <set>

#include "bake/scene/scene.hpp"

namespace brickyard::test {

/// A scene of plain shapes and styles, a voxel at a time and with no chunks.
struct PlainStyles {
  std::set<VoxelCoord> unstyled;
  std::map<VoxelCoord, Look> looks;
  std::map<std::pair<VoxelCoord, Face>, Look> veneers;

  explicit PlainStyles(const Scene& scene);
};

}  // namespace brickyard::test
