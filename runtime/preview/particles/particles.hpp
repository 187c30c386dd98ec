#pragma once

#include "runtime/preview/gpu/drawing.hpp"
#include "runtime/preview/gpu/pipelines.hpp"
#include "runtime/preview/particles/seed_queue.hpp"

namespace brickyard::preview {

/// Chips that are spawned, moved and drawn on the GPU. The host never learns how many there are: it knows only that
/// none outlives `layout::particle_life`.
class Particles {
 public:
  Particles(Queue& queue, Pipelines& pipelines) : queue_(queue), pipelines_(pipelines) {}

  void add(const Burst& burst, const MaterialTable& materials, double voxel_size);
  void advance(double seconds);
  void clear();
  /// If not, they cost a picture nothing.
  [[nodiscard]] bool may_live() const { return time_left_ > 0; }

  /// Catches up with what was added and the time that has passed, among the volumes of the bound frame. Returns the
  /// GPU's seconds.
  [[nodiscard]] Result<double> simulate();
  /// Puts each chip in place of the surface that it hides. It overwrites the targets.
  void draw(const Commands& commands, const layout::PassRecord& pass, const RasterTargets& targets) const;

 private:
  Result<> prepare();

  Queue& queue_;
  Pipelines& pipelines_;
  SeedQueue seeds_;
  double time_left_ = 0, unsimulated_ = 0;
  bool stale_ = true;  // All that the ring holds is dead, whatever its records say.
  Buffer ring_, seed_records_;
  VkPipeline reset_{}, spawn_{}, simulate_{}, wipe_{}, draw_{}, dress_{};
};

}  // namespace brickyard::preview
