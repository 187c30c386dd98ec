#pragma once

#include <functional>
#include <span>
#include <tuple>
#include <vector>

#include "bake/voxelize/snapped_mesh.hpp"

namespace brickyard {

/// What one chunk and its margin hold of some triangles.
struct Bin {
  std::span<const std::uint32_t> triangles;
  int winding = 0;  ///< At the first centre of the work grid.

  [[nodiscard]] bool empty() const { return triangles.empty() && winding <= 0; }
};

/// Triangles sorted by the chunks that they reach. With the winding number at one point of each, a chunk can be
/// filled with no knowledge of the others.
class Bins {
 public:
  Bins() = default;
  /// Answers only for the chunks in `reach`. `closed` says that the triangles enclose a solid.
  Bins(const std::vector<GridPoint>& points, std::span<const Triangle> triangles, bool closed, const ChunkBox& reach);

  [[nodiscard]] Bin find(ChunkCoord chunk) const;
  /// Visits each chunk whose bin is not empty, among them those wholly inside.
  void for_each_chunk(const std::function<void(ChunkCoord)>& visit) const;

  /// For the cache.
  static auto fields(auto& self) {
    auto& [reach, entries, members] = self;
    return std::tie(reach, entries, members);
  }

 private:
  struct Entry {
    ChunkCoord at;
    std::size_t first = 0, end = 0;
    int winding = 0, winding_above = 0;
  };

  void wind(const std::vector<GridPoint>& points, std::span<const Triangle> triangles);

  ChunkBox reach_;
  std::vector<Entry> entries_;  // Column by column, upward.
  std::vector<std::uint32_t> members_;
};

}  // namespace brickyard
