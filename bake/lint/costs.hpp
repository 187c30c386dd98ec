#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bake/lint/baked_chunks.hpp"
#include "bake/scene/scene.hpp"

namespace brickyard {

/// The most of something that any place of a level takes.
struct PeakCost {
  std::uint64_t amount = 0;
  ChunkCoord at;
  friend bool operator==(const PeakCost&, const PeakCost&) = default;
};

/// The memory of the chunks that the runtime wants resident for a viewer in the worst of those that hold voxels.
/// `reach` is the view distance, in voxels.
[[nodiscard]] Result<PeakCost> measure_resident_bytes(const BakedChunks& chunks, double reach);
/// The quads of a chunk's greedy meshes at full detail.
[[nodiscard]] Result<PeakCost> measure_chunk_quads(const BakedChunks& chunks, const MaterialTable& materials);

/// What a level spends of one thing that may have a budget.
struct Cost {
  std::string_view key;  ///< In the level's "budgets".
  std::uint64_t spent = 0;
  std::optional<std::uint64_t> budget;
  std::optional<VoxelCoord> at;  ///< The middle of the worst chunk.

  [[nodiscard]] bool over() const { return budget && spent > *budget; }
};

enum class CostScope : std::uint8_t { budgeted, all };

/// The two costs for which every chunk must be read.
[[nodiscard]] Result<std::vector<Cost>> measure_peak_costs(const BakedChunks& chunks, const Catalog& catalog,
                                                           const Budgets& budgets, CostScope scope);

}  // namespace brickyard
