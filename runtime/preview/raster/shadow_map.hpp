#pragma once

#include "runtime/preview/raster/rasterizer.hpp"

namespace brickyard::preview {

/// The sun's view of the world near the camera, for the mesh path. It is drawn again only when that changes: pieces
/// cast their shadows by rays, so moving them costs it nothing.
class ShadowMap {
 public:
  /// Places the map, notes that in the frame, and binds it.
  [[nodiscard]] Result<> fit(Queue& queue, const Pipelines& pipelines, layout::FrameRecord& frame);
  /// Returns the GPU's seconds. The frame's record has been written.
  [[nodiscard]] Result<double> draw(Queue& queue, Rasterizer& rasterizer, const PlacedVolume& world,
                                    const layout::FrameRecord& frame);

 private:
  struct Content {
    glm::mat4 to_clip{0};
    glm::vec4 section{0};
    VoxelCoord origin;
    std::uint64_t meshes = 0;
    friend bool operator==(const Content&, const Content&) = default;
  };

  Canvas canvas_;
  Content drawn_;
};

}  // namespace brickyard::preview
