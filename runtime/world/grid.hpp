#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "formats/voxel/chunk.hpp"

namespace brickyard {

enum class Presence : std::uint8_t { air, resident, not_resident };

/// What a grid knows of one chunk.
struct ChunkView {
  Presence presence = Presence::air;
  const Chunk* chunk = nullptr;  ///< Null unless resident. It lasts until the grid changes.
};

/// A sparse table of chunks: of the world, or of one piece of debris. Any number of threads may read it while none
/// changes it. A copy shares the chunks until either side edits one.
class Grid {
  struct Region;

 public:
  /// One region's part of the table, which saves a ray from searching for it at each chunk. It lasts until the grid
  /// changes.
  struct RegionView {
    const Region* region = nullptr;  ///< Null where the whole region is air.

    /// `at` is in the region.
    [[nodiscard]] ChunkView find(ChunkCoord at) const {
      if (!region) return {};
      if (!region->holds(at)) return {region->listed ? Presence::air : Presence::not_resident};
      const Chunk* chunk = region->chunks[region->rank(at)].get();
      return {chunk ? Presence::resident : Presence::not_resident, chunk};
    }
  };

  [[nodiscard]] RegionView region(RegionCoord at) const { return {find_region(at)}; }
  [[nodiscard]] ChunkView find(ChunkCoord at) const { return region(region_of(at)).find(at); }
  /// False where a whole region is air.
  [[nodiscard]] bool has_region(RegionCoord at) const { return find_region(at) != nullptr; }
  /// All outside it is air. It does not shrink when voxels are removed.
  [[nodiscard]] const VoxelBox& bounds() const { return bounds_; }
  /// Nothing for air, and where the chunk is not resident.
  [[nodiscard]] std::optional<Voxel> voxel(VoxelCoord at) const;
  /// Whether every chunk of the box is air or resident.
  [[nodiscard]] bool known(const ChunkBox& box) const;
  /// The resident chunks, in order of region and then of chunk.
  [[nodiscard]] std::vector<ChunkCoord> resident() const;
  /// A resident chunk as it is now, whatever happens to the grid later; else null.
  [[nodiscard]] std::shared_ptr<const Chunk> share(ChunkCoord at) const;

  /// Makes a chunk resident, and the bounds hold it.
  void put(ChunkCoord at, Chunk chunk);
  /// The same for a chunk whose voxels the bounds hold already. Null means that it has voxels but is not resident.
  void put(ChunkCoord at, std::shared_ptr<const Chunk> chunk);
  /// Makes a chunk that has voxels not resident, and hands it over. Unlike `share`, it reads none of its memory.
  [[nodiscard]] std::shared_ptr<const Chunk> take(ChunkCoord at);
  /// Makes a chunk air.
  void erase(ChunkCoord at);
  /// A resident chunk, or a new one in place of air. It is copied first if it is shared. Callers `include` what
  /// they add.
  [[nodiscard]] Chunk& edit(ChunkCoord at);
  void include(const VoxelBox& box) { bounds_ = bounds_.united(box); }
  /// Forgets a region's chunks: all of it is not resident until `list`.
  void unlist(RegionCoord at);
  /// Declares that a region is air, but for `chunks` and what was `put` in it.
  void list(RegionCoord at, std::span<const ChunkCoord> chunks = {});

  /// Of the table, without its chunks.
  [[nodiscard]] std::size_t table_bytes() const;

 private:
  struct Region {
    static constexpr int words = region_places / 64;

    bool listed = true;
    std::array<std::uint64_t, words> held{};
    std::array<std::uint16_t, words> before{};  // How many are held in the words before.
    std::vector<std::shared_ptr<const Chunk>> chunks;

    static int word(ChunkCoord at) { return place_in_region(at) >> 6; }
    static std::uint64_t bit(ChunkCoord at) { return std::uint64_t{1} << (place_in_region(at) & 63); }
    [[nodiscard]] bool holds(ChunkCoord at) const { return (held[word(at)] & bit(at)) != 0; }
    [[nodiscard]] int rank(ChunkCoord at) const {
      return before[word(at)] + std::popcount(held[word(at)] & (bit(at) - 1));
    }
    void flip(ChunkCoord at);
  };

  /// Keys are ordered like their regions.
  static std::int64_t key_of(RegionCoord at) { return (std::int64_t{at.z} << 40) + (std::int64_t{at.y} << 20) + at.x; }
  [[nodiscard]] const Region* find_region(RegionCoord at) const {
    if (keys_.empty()) return nullptr;
    const std::int64_t key = key_of(at);
    std::size_t first = 0;
    for (std::size_t size = keys_.size(); size > 1; size -= size / 2) {
      first += keys_[first + size / 2] <= key ? size / 2 : 0;
    }
    return keys_[first] == key ? &regions_[first] : nullptr;
  }
  Region& make_region(RegionCoord at);
  std::shared_ptr<const Chunk>& make_place(ChunkCoord at);

  std::vector<std::int64_t> keys_;
  std::vector<RegionCoord> coordinates_;
  std::vector<Region> regions_;
  VoxelBox bounds_;
};

}  // namespace brickyard
