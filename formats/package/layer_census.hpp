#pragma once

#include <span>
#include <vector>

#include "formats/package/layer_codec.hpp"

namespace brickyard {

/// How many bits a brick's indices into its keys have, and the cells in which one of them is set.
[[nodiscard]] inline std::size_t index_width(const CellKeys& keys) { return keys.index_masks().size() / 8; }
[[nodiscard]] inline BrickMask index_mask(const CellKeys& keys, std::size_t bit) {
  return BrickMask::generate([&](int z) { return keys.index_masks()[bit * 8 + z]; });
}

/// The keys that one layer of a chunk has, and how much of each.
class LayerCensus {
 public:
  struct Entry {
    std::uint64_t key = 0, code = 0;
    std::uint32_t voxels = 0, bricks = 0;
  };

  LayerCensus(const Chunk& chunk, const LayerSource& source);

  /// The most used first, and of equals the lowest code.
  [[nodiscard]] std::span<const Entry> palette() const { return palette_; }
  /// For each of the possible keys of a filled slot, its place in the palette; or 0, if no voxel there has it.
  [[nodiscard]] std::span<const std::uint32_t> entries_of(int slot) const {
    return std::span(entries_).subspan(spans_[slot].first, spans_[slot].second);
  }

 private:
  void count(const CellKeys& keys, const BrickMask& occupancy);
  [[nodiscard]] std::uint32_t add(std::uint64_t key);
  [[nodiscard]] std::uint32_t& place_of(std::uint64_t key);
  void sort();

  std::vector<Entry> palette_;
  std::vector<std::uint32_t> entries_;  // While counting, these are numbers: places from 1, in the order of finding.
  std::array<std::pair<std::uint32_t, std::uint32_t>, chunk_bricks> spans_;
  std::vector<std::uint32_t> table_ = std::vector<std::uint32_t>(256);  // Open addressing, from a key to its number.
  std::vector<BrickMask> cells_;                                        // Of each of one brick's keys.
};

}  // namespace brickyard
