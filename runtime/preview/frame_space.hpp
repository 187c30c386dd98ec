#pragma once

#include "runtime/preview/brickmap/sector_table.hpp"
#include "runtime/preview/camera.hpp"
#include "runtime/preview/draw_settings.hpp"

namespace brickyard::preview {

/// The space in which shaders work: voxels, from the corner of a sector near the eye.
struct FrameSpace {
  SectorCoord origin;
  double voxel_size = 1;

  /// `voxels` is within twice the limit of coordinates.
  [[nodiscard]] static FrameSpace around(glm::dvec3 voxels, double voxel_size) {
    return {regrid<9>(VoxelCoord::of(glm::floor(voxels))), voxel_size};
  }
  [[nodiscard]] glm::dvec3 from_voxels(glm::dvec3 voxels) const {
    return voxels - glm::dvec3(first_voxel(origin).vec());
  }
  [[nodiscard]] glm::dvec3 from_metres(glm::dvec3 metres) const { return from_voxels(metres / voxel_size); }
  [[nodiscard]] glm::vec4 plane(const std::optional<SectionPlane>& section) const;
};

/// Fills in the camera, the size and the size of a pixel.
void aim(layout::FrameRecord& frame, const Camera& camera, glm::ivec2 size, const FrameSpace& space);

/// The camera's matrix for a rasterizer, with depth falling from 1 at the eye. An orthographic one's ends at `far`.
[[nodiscard]] glm::mat4 to_clip(const layout::FrameRecord& frame, glm::vec2 jitter, float far);

/// The four sides of what a matrix shows.
class Frustum {
 public:
  /// It holds everything.
  Frustum() { planes_.fill({0, 0, 0, 1}); }
  explicit Frustum(const glm::mat4& to_clip);
  [[nodiscard]] bool may_hold(glm::vec3 centre, float radius) const;

 private:
  std::array<glm::vec4, 4> planes_;
};

}  // namespace brickyard::preview
