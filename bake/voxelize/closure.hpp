#pragma once

#include <vector>

#include "bake/voxelize/edges.hpp"

namespace brickyard {

/// Finds the patches without which every edge is matched, so that a fin, or a face that is there twice, does not
/// open the box that it is on. The answer is by the patch's name. The other patches are united into closed parts.
[[nodiscard]] std::vector<bool> peel_open_patches(EdgeMatching& matching, std::size_t triangles);

/// Adds the middle of a rim, and a triangle from there to each of its edges.
void add_fan(std::span<const HalfEdge> rim, std::vector<GridPoint>& points, std::vector<Triangle>& triangles);

/// Closes every hole with a fan from the middle of its rim, and unites all patches into closed parts.
void cap_holes(EdgeMatching& matching, SnappedMesh& mesh);

}  // namespace brickyard
