#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <optional>

#include "formats/voxel/brick_mask.hpp"

namespace brickyard {

/// A set of chunks, at about two bits each where they are dense, that tells their places in the order of
/// `stored_before`.
class ChunkRanks {
 public:
  void insert(ChunkCoord chunk) { regions_[region_of(chunk)].words[place_in_region(chunk) / 64] |= bit_of(chunk); }

  /// Must follow the last `insert`. It visits the chunks in their order.
  void number(auto&& visit) {
    std::uint32_t rank = 0;
    for (auto& entry : regions_) {
      Region& region = entry.second;
      for (int word = 0; word < words_a_region; ++word) {
        region.ranks[word] = rank;
        rank += std::popcount(region.words[word]);
        for_each_bit(region.words[word], [&](int bit) { visit(chunk_in_region(entry.first, word * 64 + bit)); });
      }
    }
  }

  [[nodiscard]] std::optional<std::uint32_t> rank_of(ChunkCoord chunk) const {
    const auto region = regions_.find(region_of(chunk));
    const int word = place_in_region(chunk) / 64;
    if (region == regions_.end() || (region->second.words[word] & bit_of(chunk)) == 0) return std::nullopt;
    return region->second.ranks[word] + std::popcount(region->second.words[word] & (bit_of(chunk) - 1));
  }

 private:
  static constexpr int words_a_region = region_places / 64;

  struct Region {
    std::array<std::uint64_t, words_a_region> words{};
    std::array<std::uint32_t, words_a_region> ranks{};  // Of each word's first chunk.
  };

  static std::uint64_t bit_of(ChunkCoord chunk) { return std::uint64_t{1} << place_in_region(chunk) % 64; }

  std::map<RegionCoord, Region> regions_;
};

}  // namespace brickyard
