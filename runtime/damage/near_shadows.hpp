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
  /// `resolution` is that of the depth cube. It is asked about a block of `bricks`, which starts at `corner`.
  NearShadows(std::span<const Occluder> occluders, int resolution, glm::vec3 corner, glm::ivec3 bricks);

  /// Those of `cells` whose nearest point the light reaches, or nothing if the brick at `corner` is far enough from
  /// every occluder for the cube to be trusted. `blocking` are the brick's own occluders.
  [[nodiscard]] std::optional<BrickMask> lit(glm::vec3 corner, const BrickMask& cells, const BrickMask& blocking);

 private:
  struct Link {
    std::uint32_t occluder, next;
  };

  [[nodiscard]] std::size_t number_of(glm::ivec3 brick) const {
    return (static_cast<std::size_t>(brick.z) * size_.y + brick.y) * size_.x + brick.x;
  }
  void mark_bricks_beside(const Occluder& box, int resolution);
  void gather(glm::vec3 corner);

  std::vector<Occluder> occluders_;  // Joined, since a wall comes as a box for each brick.
  DepthCube tiles_;                  // Only its texels are used. The fewer the occluders, the larger those are.
  glm::vec3 corner_;
  glm::ivec3 size_;
  std::vector<bool> beside_;          // For each brick.
  std::vector<std::uint32_t> first_;  // For each tile, a list of the occluders that reach into it. 0 ends a list.
  std::vector<Link> links_;
  std::vector<std::uint32_t> seen_by_;  // For each occluder, the last brick that gathered it.
  std::uint32_t bricks_ = 0;
  std::vector<const Occluder*> gathered_;
};

}  // namespace brickyard
