#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runtime/world/grid.hpp"
#include "runtime/world/index_cache.hpp"
#include "runtime/world/pager.hpp"

namespace brickyard {

/// How one chunk differs from the package.
struct ChunkChange {
  ChunkCoord at;
  /// If false, only `support` differs, since a neighbour changed, and the three fields after this mean nothing.
  bool rewritten = false;
  bool grounded = false;                        ///< Every voxel of it is known to reach an anchor.
  std::optional<Hash> base;                     ///< Its content in the package, unless it was air.
  std::shared_ptr<KeptChunk> voxels;            ///< Null for air.
  std::shared_ptr<const ChunkSupport> support;  ///< Null until a flood needs it.
};

/// All that is known of a chunk without reading it. It lasts until its ledger changes.
struct ChunkRecord {
  const ChunkChange* change = nullptr;
  std::shared_ptr<const IndexPage> page;
  const ChunkEntry* entry = nullptr;  ///< In `page`. Null for a rewritten chunk.

  [[nodiscard]] bool rewritten() const { return change && change->rewritten; }
  [[nodiscard]] bool air() const { return rewritten() ? !change->voxels : !entry; }
  [[nodiscard]] bool grounded() const;
  [[nodiscard]] std::optional<Hash> base() const;
  /// Null for air, and where it must be found again.
  [[nodiscard]] const ChunkSupport* support() const;
  /// Null for air. It may wait for the disk.
  [[nodiscard]] Result<std::shared_ptr<const Chunk>> load() const;
};

/// The voxels of a world, resident or not: a package, and how they differ from it. A copy is cheap and never sees a
/// later change. Any number of threads may read one ledger, and calls that return a Result may wait for the disk.
class Ledger {
 public:
  using ChunkVisitor = std::function<Result<>(ChunkCoord, const std::shared_ptr<const Chunk>&)>;

  Ledger(std::shared_ptr<const Package> package, std::shared_ptr<Swap> swap);

  [[nodiscard]] const Package& package() const { return *package_; }
  [[nodiscard]] const std::shared_ptr<Pager>& pager() const { return pager_; }
  [[nodiscard]] std::uint64_t voxels() const { return voxels_; }
  /// All outside it is air. It does not shrink when voxels are removed.
  [[nodiscard]] const VoxelBox& bounds() const { return bounds_; }
  /// The state hash: of every voxel, with its damage and veneers. It encodes the chunks changed since the last call.
  [[nodiscard]] Hash hash() const;

  /// The regions that may hold voxels, in order.
  [[nodiscard]] std::vector<RegionCoord> regions() const;
  /// Null where the package has no voxels.
  [[nodiscard]] Result<std::shared_ptr<const IndexPage>> page(RegionCoord at) const { return index_->page(at); }
  /// The chunks that hold voxels, in order. `page` is the region's.
  [[nodiscard]] std::vector<ChunkCoord> chunks(RegionCoord at, const IndexPage* page) const;
  /// In order.
  [[nodiscard]] std::span<const ChunkChange> changes(RegionCoord at) const;
  [[nodiscard]] const ChunkChange* change(ChunkCoord at) const;
  [[nodiscard]] Result<ChunkRecord> find(ChunkCoord at) const;
  /// Reads the chunks that reach into `box` in the order of `stored_before`, and stops at the first error.
  [[nodiscard]] Result<> for_each_chunk(const VoxelBox& box, const ChunkVisitor& visit) const;
  /// A grid in which every chunk is resident.
  [[nodiscard]] Result<Grid> read_all() const;

  /// Takes the changes, of different chunks, in place of any earlier ones, with the totals that they lead to.
  void write(std::vector<ChunkChange> changes, std::uint64_t voxels, const VoxelBox& bounds);

 private:
  std::shared_ptr<const Package> package_;
  std::shared_ptr<IndexCache> index_;
  std::shared_ptr<Pager> pager_;
  std::map<RegionCoord, std::shared_ptr<const std::vector<ChunkChange>>> changes_;
  std::uint64_t voxels_;
  VoxelBox bounds_;
};

}  // namespace brickyard
