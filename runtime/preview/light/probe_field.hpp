#pragma once

#include "runtime/preview/gpu/pipelines.hpp"
#include "runtime/preview/light/cascades.hpp"

namespace brickyard::preview {

/// All that the light in a level depends on.
struct Circumstances {
  std::uint64_t world = 0, pieces = 0;  ///< Each rises with a change.
  std::uint64_t lights = 0;             ///< A hash.
  std::optional<SectionPlane> section;
};

/// The irradiance probes, and the passes that keep them up to date. They work in steps, and rest once all is settled.
class ProbeField {
 public:
  ProbeField(Queue& queue, Pipelines& pipelines);

  /// Makes and binds the probes' storage, if that is not done.
  [[nodiscard]] Result<> ready();
  /// Moves the cascades to a camera, takes note of what has changed, and fills in the frame's cascades and history.
  void follow(const Camera& camera, const VoxelBox& bounds, const Circumstances& now, int steps,
              const FrameSpace& space, layout::FrameRecord& frame);
  /// Takes up to `steps` steps, with the frame that `follow` filled in bound. Returns the GPU's seconds.
  [[nodiscard]] Result<double> advance(int steps);
  [[nodiscard]] bool settled() const { return steps_left_ == 0; }
  /// All probes start afresh.
  void forget();

 private:
  /// How much work a kind of device can afford.
  struct Grade {
    double spacing;  // In metres, of the finest cascade.
    glm::ivec3 window;
    // Sweeps over all 36 directions: those that carry a change on by some bounces each, and then those that
    // average out the noise.
    int recast_sweeps, sweeps;
    int bounces;  // Of a probe's path, before it asks the probes.
  };

  [[nodiscard]] int history_after(int steps) const;
  Result<double> step();

  Queue& queue_;
  Pipelines& pipelines_;
  Grade grade_;
  Buffer probes_, rays_;
  Canvas tiles_;

  std::vector<Cascade> cascades_;
  Circumstances known_;
  std::uint32_t count_ = 0, steps_taken_ = 0;
  int steps_left_ = 0;
  int recasts_left_ = 0;  // Steps that cast their last rays again, to find what a change has done.
  int shock_left_ = 0;    // Steps for which pixels keep little history, since the level or its lights have changed.
  bool must_place_ = false, must_link_ = false;
};

}  // namespace brickyard::preview
