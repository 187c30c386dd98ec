#pragma once

#include <span>
#include <vector>

#include "bake/voxelize/snapped_mesh.hpp"
#include "runtime/support/groups.hpp"

namespace brickyard {

/// One triangle's side of an edge.
struct HalfEdge {
  std::uint32_t low = 0, high = 0;  ///< Points, with low < high.
  std::uint32_t triangle = 0;
  bool rising = false;  ///< It runs from `low` to `high`.

  [[nodiscard]] static HalfEdge of(std::uint32_t from, std::uint32_t to, std::uint32_t triangle) {
    return {std::min(from, to), std::max(from, to), triangle, from < to};
  }
  friend auto operator<=>(const HalfEdge&, const HalfEdge&) = default;
};

/// Calls `visit` with the halves of each edge in a sorted list.
template <class Visit>
void for_each_edge(std::span<const HalfEdge> halves, Visit&& visit) {
  for (std::size_t first = 0, end = 0; first < halves.size(); first = end) {
    while (end < halves.size() && halves[end].low == halves[first].low && halves[end].high == halves[first].high) ++end;
    visit(halves.subspan(first, end - first));
  }
}

/// How many more of an edge's halves rise than fall. A surface is closed if that is zero for every edge.
[[nodiscard]] inline int imbalance(std::span<const HalfEdge> edge) {
  int sum = 0;
  for (const HalfEdge& half : edge) sum += half.rising ? 1 : -1;
  return sum;
}

struct EdgeMatching {
  Groups patches;              ///< Triangles joined by edges that have one half each way.
  std::vector<HalfEdge> rest;  ///< The halves of every other edge, sorted.
};

/// Matches edges, after splitting unmatched ones at T-junctions. The sliver between an edge and the points on it is
/// added to the mesh's triangles, so that what counts as closed is closed exactly.
[[nodiscard]] EdgeMatching match_edges(SnappedMesh& mesh);

}  // namespace brickyard
