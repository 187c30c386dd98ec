#pragma once

#include <functional>
#include <vector>

#include "bake/compose/chunk_spool.hpp"
#include "bake/lint/costs.hpp"
#include "formats/package/package_writer.hpp"
#include "runtime/support/chunk_pieces.hpp"

namespace brickyard {

struct FloatingPieces;
struct Plan;

struct LinkReport {
  WrittenPackage package;
  std::vector<Finding> findings;  ///< Errors first, and without those that are waived.
  std::size_t waived = 0;
  std::vector<Cost> costs;  ///< Bytes and voxels, and the others where they have a budget.
  std::uint64_t floating_pieces = 0, floating_voxels = 0;  ///< Whatever was done about them.
};

/// The bake's third stage. It takes the results of the second, whether baked, cached or from shards; links their
/// support, checks the level, removes or anchors floating pieces if the level says so, and writes the package.
class Linker {
 public:
  explicit Linker(std::size_t most_chunks) {
    entries_.reserve(most_chunks);
    totals_.reserve(most_chunks);
  }

  /// Chunks come in the order of `stored_before`.
  [[nodiscard]] Result<> add(FinishedChunk chunk);
  /// `has_effect` tells whether a placement left its mark on any chunk.
  [[nodiscard]] Result<LinkReport> finish(const Plan& plan, std::function<bool(std::size_t step)> has_effect,
                                          Sink& sink);

 private:
  Result<PackedChunk> packed(const ChunkEntry& entry);
  Result<> rewrite(ChunkEntry& entry, const MaterialTable& materials, const std::function<void(Chunk&)>& change);
  Result<> uproot_above(ChunkCoord at, FaceBits gone, const MaterialTable& materials);
  Result<> apply_policy(const FloatingPieces& floating, const Scene& scene);
  Result<WrittenPackage> write(const Catalog& catalog, Sink& sink);

  ChunkSpool spool_;
  std::vector<ChunkEntry> entries_;  // Their blobs are the spool's.
  std::vector<Totals> totals_;       // Of each entry.
};

}  // namespace brickyard
