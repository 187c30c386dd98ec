#pragma once

#include <cstdint>

#include "bake/voxelize/work_grid.hpp"

namespace brickyard {

/// How far a style may move a surface, and how far it sees along one, in voxels. A chunk must agree with its neighbours
/// on the layer just beyond it, and its solid voxels are exact for 5 layers. So no voxel may depend on one more than
/// `style_reach` away, and each of these is the most that this leaves.
inline constexpr int style_reach = 4, style_add_limit = 3, style_carve_limit = 2;

/// In voxels, where 1 is the voxel on the edge itself. Past `style_reach` there is none in sight.
struct EdgeDistances {
  int outer = style_reach + 1, inner = style_reach + 1;
};

/// A bit for each of the 3 x 3 x 3 voxels around one, set for air: x + 3y + 9z.
[[nodiscard]] std::uint32_t air_around(const WorkGrid& solid, WorkCoord at);

/// Whether a voxel is solid and has no open face.
[[nodiscard]] bool is_buried(const WorkGrid& solid, WorkCoord at);

/// What is near one open face of a voxel, before any style has carved or added. The voxel lies within `style_reach` of
/// the chunk.
class SurfaceShape {
 public:
  SurfaceShape(const WorkGrid& solid, WorkCoord at, Face face);

  /// An edge is a step of two voxels or more, so the steps of an oblique surface are none.
  [[nodiscard]] EdgeDistances edges(int within) const;
  /// Whether the face lies amid 5 x 5 others, which makes its axis its crack plane.
  [[nodiscard]] bool is_level() const;
  /// How many of `wanted` voxels may go, whatever is carved around them, with no hole made and nothing cut loose.
  [[nodiscard]] int carvable(int wanted) const;
  /// How many of `wanted` voxels may stand on the face, with `style_reach` of air left beyond them.
  [[nodiscard]] int addable(int wanted) const;

 private:
  [[nodiscard]] bool layers_are(bool solid, int radius, int first, int last) const;

  const WorkGrid& solid_;
  WorkCoord at_;
  glm::ivec3 out_;
  std::array<glm::ivec3, 4> sideways_;
};

}  // namespace brickyard
