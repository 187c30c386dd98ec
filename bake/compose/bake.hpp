#pragma once

#include <functional>
#include <vector>

#include "bake/scene/scene.hpp"
#include "formats/package/package_writer.hpp"

namespace brickyard {

struct BakeReport {
  WrittenPackage package;
  std::vector<Finding> findings;
  double prepare_seconds = 0, chunk_seconds = 0, link_seconds = 0;
};

/// Told how many chunks are done, by one thread at a time. It may return false to cancel the bake.
using BakeProgress = std::function<bool(std::size_t done, std::size_t total)>;

/// Writes a scene's package, on the threads of the caller's TBB arena. The bytes depend on the scene alone.
[[nodiscard]] Result<BakeReport> bake(const Scene& scene, Sink& sink, const BakeProgress& progress = {});

}  // namespace brickyard
