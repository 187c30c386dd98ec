#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "formats/voxel/coordinates.hpp"

namespace brickyard {

/// The memory of each chunk that has been loaded. One that failed to load is noted with none. A frame may note
/// thousands, so it allocates only by region.
class ResidentSizes {
 public:
  /// Both leave out those that failed.
  [[nodiscard]] std::size_t chunks() const { return chunks_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }
  [[nodiscard]] std::size_t table_bytes() const { return regions_.size() * sizeof(Region); }

  /// In the order of `stored_before`.
  [[nodiscard]] std::vector<ChunkCoord> all() const;

  /// `at` is not noted yet.
  void add(ChunkCoord at, std::size_t bytes);
  /// Tells whether the chunk had any memory.
  bool remove(ChunkCoord at);

 private:
  /// Both are by place.
  struct Region {
    std::array<std::uint64_t, region_places / 64> noted{};
    std::array<std::uint32_t, region_places> bytes{};
    int count = 0;
  };

  std::map<RegionCoord, Region> regions_;
  std::size_t chunks_ = 0, bytes_ = 0;
};

}  // namespace brickyard
