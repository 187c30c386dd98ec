#pragma once

#include "runtime/preview/frame_space.hpp"
#include "runtime/preview/gpu/pipelines.hpp"

namespace brickyard::preview {

/// The indirect light of a picture's pixels: the passes that gather and filter it, and its history.
class Gatherer {
 public:
  Gatherer(Queue& queue, Pipelines& pipelines) : queue_(queue), pipelines_(pipelines) {}

  /// Starts a picture, and tells its frame about the last one. A draft has no indirect light, but its shaders need
  /// the bindings.
  [[nodiscard]] Result<> load(layout::FrameRecord& frame);
  void add_sample(const Commands& commands, const layout::PassRecord& pass);
  /// Returns the layer in which it leaves the light.
  [[nodiscard]] std::uint32_t filter(const Commands& commands, std::uint32_t samples) const;
  /// The next picture has no history.
  void forget();

 private:
  Queue& queue_;
  Pipelines& pipelines_;
  layout::FrameRecord frame_{};
  std::uint32_t serial_ = 0;
  Canvas gathered_, filtered_, errands_;
  Buffer errand_counts_;
  VkPipeline list_{}, gather_{}, remember_{}, measure_{}, blur_{};
};

}  // namespace brickyard::preview
