#pragma once

#include <vector>

#include "bake/voxelize/edges.hpp"

namespace brickyard {

/// What capping each hole from the middle of its rim would get wrong: cracks, and faces that are turned inside out.
struct Leaks {
  std::vector<std::uint32_t> triangles;  ///< At least one of each patch that has such a fault.
  std::vector<Triangle> plugs;           ///< Roughly cover the true holes in those patches.
  float radius = 0;                      ///< In voxels: openings up to twice as wide are to be closed.
};

/// Finds none in a mesh that is too large to fill by volume. It may add points, and unites the patches that touch.
[[nodiscard]] Leaks find_leaks(EdgeMatching& matching, SnappedMesh& mesh);

}  // namespace brickyard
