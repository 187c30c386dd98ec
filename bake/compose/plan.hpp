#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bake/scene/scene.hpp"
#include "bake/voxelize/prepared_mesh.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// The outcome of the bake's first stage: all that any chunk needs. Each chunk is a pure function of it.
struct Plan {
  struct Job {
    ChunkCoord chunk;
    std::size_t first = 0, end = 0;  ///< In `steps`.
  };

  const Scene* scene = nullptr;
  std::vector<PreparedMesh> meshes;  ///< One for each of the scene's placements.
  std::vector<Job> jobs;             ///< The chunks that may hold voxels, in the order of `stored_before`.
  std::vector<std::uint32_t> steps;
  std::optional<int> ground_layer;  ///< Voxels in it, and below it, are anchors.

  /// The placements that reach a chunk or its margin, in their order.
  [[nodiscard]] std::span<const std::uint32_t> steps_of(const Job& job) const {
    return std::span(steps).subspan(job.first, job.end - job.first);
  }
};

/// Prepares every placement, in parallel. The scene must outlast the plan.
[[nodiscard]] Result<Plan> make_plan(const Scene& scene);

}  // namespace brickyard
