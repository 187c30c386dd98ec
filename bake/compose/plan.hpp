#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "bake/compose/planned_mesh.hpp"
#include "formats/io/hash.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

class MeshShelf;
class MeshStore;

/// For each placement of a scene, the step of the last plan that was the same, if one was.
using Origins = std::vector<std::optional<std::size_t>>;

/// The outcome of the bake's first stage: all that any chunk needs. Each chunk is a pure function of it.
struct Plan {
  /// Where more placements than this are prepared at once, those that are quick to prepare again are shed.
  static constexpr std::size_t held_limit = 2048;

  struct Job {
    ChunkCoord chunk;
    std::uint32_t first = 0, end = 0;  ///< In `steps`.
  };

  const Scene* scene = nullptr;
  std::vector<PlannedMesh> meshes;  ///< One for each of the scene's placements.
  std::vector<Job> jobs;            ///< The chunks that may hold voxels, in the order of `stored_before`.
  std::vector<std::uint32_t> steps;
  std::optional<int> ground_layer;  ///< Voxels in it, and below it, are anchors.
  std::shared_ptr<MeshShelf> shelf;

  // What `update_plan` keeps from one scene to the next:
  std::vector<std::uint64_t> serials;  ///< One for each placement. It stays the same while the placement does.
  std::uint64_t last_serial = 0;
  MipChains textures;
  ChunkBox reach;    ///< That of the meshes' bins.
  ChunkBox changed;  ///< Outside it, the last update left the jobs and their recipes as they were.

  [[nodiscard]] bool adds(std::size_t step) const { return scene->placements[step].operation == Operation::add; }
  /// With its bins. One that was shed may be prepared again for this. Any thread may ask.
  [[nodiscard]] std::shared_ptr<const PreparedMesh> mesh(std::size_t step) const;
  /// The placements that reach a chunk or its margin, in their order.
  [[nodiscard]] std::span<const std::uint32_t> steps_of(const Job& job) const {
    return std::span(steps).subspan(job.first, job.end - job.first);
  }
  /// How many of a chunk's layers, from its lowest, the ground makes anchors of.
  [[nodiscard]] int anchored_layers(const Job& job) const;
  /// While this stays the same through updates of the plan, so does the chunk.
  [[nodiscard]] Hash recipe_of(const Job& job) const;
};

/// Prepares every placement that the store does not have, in parallel. The scene must outlast the plan.
[[nodiscard]] Result<Plan> make_plan(const Scene& scene, MeshStore* store = nullptr);

/// Makes it the plan of another scene, preparing only the placements that its last scene, which must still exist, did
/// not have. Those whose origins are `known` are not even compared. After an error it is as it was.
[[nodiscard]] Result<> update_plan(Plan& plan, const Scene& scene, Origins known = {});

}  // namespace brickyard
