#pragma once

#include <deque>

#include "formats/voxel/material.hpp"
#include "runtime/debris/burst.hpp"
#include "runtime/preview/layout.hpp"

namespace brickyard::preview {

/// The bursts that wait for the next picture, as records for the shader that spawns.
class SeedQueue {
 public:
  /// `time` is in seconds since the last picture. What has a number that is not finite is left out, and so are
  /// the oldest bursts of more than the GPU has room for.
  void add(const Burst& burst, double time, const MaterialTable& materials, double voxel_size);
  [[nodiscard]] std::vector<layout::SeedRecord> take();

 private:
  struct Waiting {
    std::vector<layout::SeedRecord> seeds;
    double chips = 0;
  };

  std::deque<Waiting> waiting_;
  double chips_ = 0;
  std::uint32_t seeds_made_ = 0;
};

}  // namespace brickyard::preview
