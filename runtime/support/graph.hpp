#pragma once

#include <unordered_map>

#include "runtime/support/run_labels.hpp"
#include "runtime/world/draft.hpp"

namespace brickyard {

/// One piece of one chunk.
struct GraphNode {
  ChunkCoord chunk;
  std::uint32_t piece = 0;
  friend auto operator<=>(const GraphNode&, const GraphNode&) = default;
};

/// The support graph of a draft whose voxels do not change meanwhile. It reads voxels only to renew the parts that
/// changes have outdated.
class SupportGraph {
 public:
  explicit SupportGraph(Draft& draft) : draft_(draft) {}

  [[nodiscard]] const ChunkSupport& part(ChunkCoord at);
  /// Which voxels of a chunk belong to which of its pieces.
  [[nodiscard]] const RunLabels& labels(ChunkCoord at);

 private:
  ChunkSupport find_part(ChunkCoord at, const Chunk& chunk);

  Draft& draft_;
  std::unordered_map<ChunkCoord, RunLabels> labels_;
  ChunkSupport air_;
};

}  // namespace brickyard
