#pragma once

#include <optional>
#include <span>
#include <vector>

#include "formats/voxel/brick_mask.hpp"
#include "runtime/damage/depth_cube.hpp"

namespace brickyard {

/// A box that casts a shadow, in voxels from the light.
struct Occluder {
  glm::vec3 min, max;
};

/// Exact shadows for the bricks beside an occluder. There a texel's one depth cannot tell the two sides of a plate
/// apart, least of all when the light grazes it.
class NearShadows {
 public:
  /// Both must outlast it.
  NearShadows(std::span<const Occluder> occluders, const DepthCube& cube);

  /// Those of `cells` whose nearest point the light reaches, or nothing if the brick at `corner` is far enough from
  /// every occluder for the cube to be trusted. `blocking` are the brick's own occluders.
  [[nodiscard]] std::optional<BrickMask> lit(glm::vec3 corner, const BrickMask& cells, const BrickMask& blocking);

 private:
  struct Link {
    std::uint32_t occluder, next;
  };

  bool gather(glm::vec3 corner);

  std::span<const Occluder> occluders_;
  const DepthCube& cube_;
  std::vector<std::uint32_t> first_;  // For each texel, a list of the occluders that reach into it. 0 ends a list.
  std::vector<Link> links_;
  std::vector<std::uint32_t> seen_by_;  // For each occluder, the last brick that gathered it.
  std::uint32_t bricks_ = 0;
  std::vector<const Occluder*> gathered_;
};

}  // namespace brickyard
