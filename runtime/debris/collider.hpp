#pragma once

#include <vector>

#include "runtime/debris/debris.hpp"

namespace brickyard {

/// A box, or the convex hull of some corners of a piece's voxels. It is in the piece's own space.
struct ConvexPart {
  VoxelBox box;                  ///< The part, or its bounds.
  std::vector<VoxelCoord> hull;  ///< Empty for a box.
};

inline constexpr std::size_t convex_parts_limit = 4;

/// The shape of a piece for a physics engine: one box if it is small or a cuboid, else a few convex parts.
[[nodiscard]] std::vector<ConvexPart> collider_of(const Debris& debris, const MaterialTable& materials);

}  // namespace brickyard
