#pragma once

#include "runtime/preview/frame.hpp"
#include "runtime/preview/light/gatherer.hpp"
#include "runtime/preview/particles/particles.hpp"
#include "runtime/preview/raster/rasterizer.hpp"

namespace brickyard::preview {

/// The images in which a picture's samples gather, and the passes that fill and develop them.
class Film {
 public:
  Film(Queue& queue, Pipelines& pipelines, const Particles& particles, Gatherer& gatherer)
      : queue_(queue), pipelines_(pipelines), particles_(particles), gatherer_(gatherer) {}

  /// Starts a picture. The gatherer is loaded, and whatever else its shaders read is bound and stays so. Depth ends at
  /// `far`, in voxels.
  [[nodiscard]] Result<> load(const DrawSettings& settings, const layout::FrameRecord& frame, float far);
  /// Adds samples, and returns the picture of all so far. The mesh path draws what `rasterizer` has chosen.
  [[nodiscard]] Result<Frame> expose(int samples, const Rasterizer& rasterizer);

 private:
  Result<> make_canvases();
  Result<> compile();
  [[nodiscard]] std::size_t picture_bytes() const { return std::size_t{4} * frame_.size.x * frame_.size.y; }
  [[nodiscard]] bool has_indirect_light() const { return frame_.quality != layout::quality_draft; }
  void add_sample(const Commands& commands, const Rasterizer& rasterizer);
  void develop(const Commands& commands) const;

  Queue& queue_;
  Pipelines& pipelines_;
  const Particles& particles_;
  Gatherer& gatherer_;
  DrawSettings settings_;
  layout::FrameRecord frame_{};
  float far_ = 1;
  std::uint32_t samples_ = 0;
  FrameTimes times_;

  Canvas surfaces_, sums_, quad_ids_, quad_depths_;
  Buffer picture_, depths_, fetched_picture_, fetched_depths_;
  VkPipeline find_surfaces_{}, lay_floor_{}, light_{}, smooth_{}, meter_{}, develop_{}, find_depths_{};
};

}  // namespace brickyard::preview
