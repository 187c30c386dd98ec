#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bake/compose/plan.hpp"
#include "formats/package/package_writer.hpp"

// Where a bake finds what was baked before, and leaves what it bakes: a cache, or the shards of a merge.

namespace brickyard {

struct BinnedMesh {
  PreparedMesh mesh;
  ChunkBox reach;  ///< What its bins were made for.
};

/// For the first stage. Any thread may call it.
class MeshStore {
 public:
  virtual ~MeshStore() = default;
  /// Comes first. Steps count in this scene, which need not be the one that the bake was given.
  virtual void begin(const Scene& scene) = 0;
  [[nodiscard]] virtual std::optional<BinnedMesh> recall_mesh(std::size_t step, const MipChains& textures) = 0;
  virtual void keep_mesh(std::size_t step, const MipChains& textures, const PreparedMesh& mesh,
                         const ChunkBox& reach) = 0;
};

/// All that the second stage gives for one job. It serves later bakes, in which placements have other numbers and
/// materials other ids, so it holds neither.
struct ChunkOutcome {
  std::optional<FinishedChunk> chunk;          ///< None if no voxel is left.
  std::vector<std::uint32_t> effective_steps;  ///< As in BakedChunk, but by place in the job's steps.
};

using Jobs = std::span<const Plan::Job>;

/// For the second stage, with the jobs of one region at a time. One thread may recall while another keeps.
class ChunkStore {
 public:
  struct Recalled {
    std::vector<std::optional<ChunkOutcome>> outcomes;  ///< One for each job.
    bool are_kept = false;                              ///< The store has them all, and need not be given them.
  };

  virtual ~ChunkStore() = default;
  [[nodiscard]] virtual Result<Recalled> recall_chunks(const Plan& plan, Jobs jobs) = 0;
  virtual void keep_chunks(const Plan& plan, Jobs jobs, std::span<const ChunkOutcome> outcomes) = 0;
};

}  // namespace brickyard
