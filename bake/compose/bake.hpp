#pragma once

#include <functional>
#include <vector>

#include "bake/compose/linker.hpp"

namespace brickyard {

class ChunkStore;
class MeshStore;

/// Where a bake finds and leaves its work; see stores.hpp. Each may be null.
struct BakeStores {
  MeshStore* meshes = nullptr;
  ChunkStore* chunks = nullptr;
};

/// Of the chunks that hold voxels.
struct ChunkCounts {
  std::uint64_t baked = 0, reused = 0;
};

struct BakeReport : LinkReport {
  ChunkCounts chunks;
  double prepare_seconds = 0, chunk_seconds = 0, link_seconds = 0;
};

/// Told how many chunks are done, by one thread at a time. It may return false to cancel the bake.
using BakeProgress = std::function<bool(std::size_t done, std::size_t total)>;

/// Writes a scene's package, on the threads of the caller's TBB arena. The bytes depend on the scene alone.
[[nodiscard]] Result<BakeReport> bake(const Scene& scene, Sink& sink, const BakeProgress& progress = {},
                                      const BakeStores& stores = {});

}  // namespace brickyard
