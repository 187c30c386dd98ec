#pragma once

#include <algorithm>
#include <vector>

#include "formats/package/chunk_support.hpp"
#include "formats/package/container.hpp"
#include "formats/voxel/chunk.hpp"

namespace brickyard {

/// What a package knows of a chunk without reading it. Only chunks that hold voxels have one.
struct ChunkEntry {
  ChunkCoord at;
  Blob blob;
  Hash content = 0;
  ChunkSupport support;

  [[nodiscard]] std::uint64_t voxels() const;  ///< Its firm ones.
  friend bool operator==(const ChunkEntry&, const ChunkEntry&) = default;
};

/// The entries of one region, in order of their coordinates.
using RegionPage = std::vector<ChunkEntry>;

/// The entry that is `at` a place, or null, among some that are sorted by that.
template <class Less = std::ranges::less>
[[nodiscard]] auto* find_at(auto&& entries, auto at, Less less = {}) {
  const auto found = std::ranges::lower_bound(entries, at, less, [](const auto& entry) { return entry.at; });
  return found != entries.end() && found->at == at ? &*found : nullptr;
}

struct RegionEntry {
  RegionCoord at;
  Blob page;
  /// Where its chunks start. Its page gives each one's offset from the end of the one before, so the page stays
  /// the same when an earlier region grows, and a patch stays small.
  std::uint64_t origin = 0;
};

/// A package as a whole.
struct PackageInfo {
  Totals totals;
  Hash state = 0;     ///< The state hash before any change.
  Hash identity = 0;  ///< Of the state and the catalog, uncompressed.
  friend bool operator==(const PackageInfo&, const PackageInfo&) = default;
};

inline constexpr std::string_view info_tag = "info", regions_tag = "regions", origins_tag = "origins";

template <int Shift>
void write_coord(ByteWriter& out, Coord<Shift> at) {
  for (int axis = 0; axis < 3; ++axis) out.put(at[axis]);
}

/// Takes coordinates from -limit to `last`.
template <int Shift>
Coord<Shift> read_coord(ByteReader& in, int last = (coordinate_limit >> Shift) - 1) {
  Coord<Shift> at;
  for (int axis = 0; axis < 3; ++axis) {
    const auto value = in.get<std::int32_t>();
    if (in.require(value >= -(coordinate_limit >> Shift) && value <= last)) at[axis] = value;
  }
  return at;
}

void write_info(ByteWriter& out, const PackageInfo& info);
[[nodiscard]] PackageInfo read_info(ByteReader& in);
void write_regions(ByteWriter& out, std::span<const RegionEntry> regions);
[[nodiscard]] std::vector<RegionEntry> read_regions(ByteReader& in);
void write_page(ByteWriter& out, std::span<const ChunkEntry> page);
[[nodiscard]] RegionPage read_page(ByteReader& in, RegionCoord region);

/// The order of a package's index: by region, and then by chunk.
[[nodiscard]] constexpr bool stored_before(ChunkCoord a, ChunkCoord b) {
  return region_of(a) != region_of(b) ? region_of(a) < region_of(b) : a < b;
}

/// "the chunk at 1, 2, 3".
[[nodiscard]] std::string describe(ChunkCoord at);

}  // namespace brickyard
