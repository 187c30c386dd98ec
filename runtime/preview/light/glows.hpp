#pragma once

#include <unordered_map>
#include <vector>

#include "runtime/preview/stage.hpp"

namespace brickyard::preview {

/// The world's small bodies of emissive voxels. Scattered rays would seldom find them, so rays are aimed at them.
class Glows {
 public:
  /// Notes in the frame those that are brightest at its eye. It reads only the chunks that have changed.
  void choose(const Stage& stage, const FrameSpace& space, layout::FrameRecord& frame);
  /// For when the materials change.
  void forget() { *this = {}; }

 private:
  struct Glow {
    VoxelBox box;  // No two overlap.
    double power = 0;
  };
  struct Scanned {
    std::shared_ptr<const Chunk> chunk;
    std::vector<Glow> glows;
  };

  static std::vector<Glow> scan(ChunkCoord at, const Chunk& chunk, const Stage& stage);
  void catch_up(const Stage& stage);

  std::unordered_map<ChunkCoord, Scanned> chunks_;
  std::vector<Glow> all_;
  std::uint64_t version_ = 0;
};

}  // namespace brickyard::preview
