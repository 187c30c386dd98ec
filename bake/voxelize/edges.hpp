#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "bake/voxelize/snapped_mesh.hpp"

namespace brickyard {

/// Sets of triangles or points. A set is named by its lowest member.
class Groups {
 public:
  explicit Groups(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

  std::uint32_t add_to(std::uint32_t member) {
    parents_.push_back(member);
    return static_cast<std::uint32_t>(parents_.size() - 1);
  }
  std::uint32_t find(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void unite(std::uint32_t a, std::uint32_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::uint32_t> parents_;
};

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
