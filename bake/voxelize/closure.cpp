#include "bake/voxelize/closure.hpp"

#include <algorithm>
#include <map>

namespace brickyard {
namespace {

class Peeler {
 public:
  Peeler(EdgeMatching& matching, std::size_t triangles)
      : patches_(matching.patches), open_(triangles), sizes_(triangles) {
    for (std::uint32_t triangle = 0; triangle < triangles; ++triangle) ++sizes_[patches_.find(triangle)];
    for_each_edge(matching.rest, [&](std::span<const HalfEdge> edge) {
      for (const HalfEdge& half : edge) uses_.emplace_back(patches_.find(half.triangle), edges_.size());
      pending_.push_back(edges_.size());
      edges_.push_back(edge);
    });
    std::ranges::sort(uses_);
  }

  /// Edges whose halves all run one way leave no choice, so they come first.
  std::vector<bool> peel() && {
    while (!pending_.empty() || !doubtful_.empty()) {
      const bool must_choose = pending_.empty();
      std::vector<std::size_t>& list = must_choose ? doubtful_ : pending_;
      const std::size_t edge = list.back();
      list.pop_back();
      examine(edge, must_choose);
    }
    for (const std::span<const HalfEdge> edge : edges_) {
      const HalfEdge* first = nullptr;
      for (const HalfEdge& half : edge) {
        if (open_[patches_.find(half.triangle)]) continue;
        if (first == nullptr) first = &half;
        patches_.unite(first->triangle, half.triangle);
      }
    }
    return std::move(open_);
  }

 private:
  void examine(std::size_t edge, bool must_choose) {
    std::array<std::size_t, 2> halves{};
    std::array<std::uint32_t, 2> smallest{};
    for (const HalfEdge& half : edges_[edge]) {
      const std::uint32_t patch = patches_.find(half.triangle);
      if (open_[patch]) continue;
      const int way = half.rising ? 1 : 0;
      if (halves[way]++ == 0 || sizes_[patch] <= sizes_[smallest[way]]) smallest[way] = patch;
    }
    if (halves[0] == halves[1]) return;
    if (!must_choose && halves[0] > 0 && halves[1] > 0) return doubtful_.push_back(edge);
    const std::uint32_t patch = smallest[halves[1] > halves[0] ? 1 : 0];
    open_[patch] = true;
    for (const Use& use : std::ranges::equal_range(uses_, patch, {}, &Use::first)) pending_.push_back(use.second);
  }

  using Use = std::pair<std::uint32_t, std::size_t>;  // A patch and one of its edges.

  Groups& patches_;
  std::vector<bool> open_;
  std::vector<std::uint32_t> sizes_;
  std::vector<std::span<const HalfEdge>> edges_;
  std::vector<Use> uses_;
  std::vector<std::size_t> pending_, doubtful_;
};

}  // namespace

std::vector<bool> peel_open_patches(EdgeMatching& matching, std::size_t triangles) {
  if (matching.rest.empty()) return std::vector<bool>(triangles);
  return Peeler(matching, triangles).peel();
}

void add_fan(std::span<const HalfEdge> rim, std::vector<GridPoint>& points, std::vector<Triangle>& triangles) {
  glm::dvec3 sum(0);
  for (const HalfEdge& half : rim) sum += glm::dvec3(points[half.low]) + glm::dvec3(points[half.high]);
  const auto middle = static_cast<std::uint32_t>(points.size());
  points.emplace_back(glm::round(sum / (2.0 * static_cast<double>(rim.size()))));
  for (const HalfEdge& half : rim)
    triangles.push_back({{middle, half.rising ? half.high : half.low, half.rising ? half.low : half.high}});
}

void cap_holes(EdgeMatching& matching, SnappedMesh& mesh) {
  Groups rims(mesh.points.size());
  std::vector<HalfEdge> loose;
  for_each_edge(matching.rest, [&](std::span<const HalfEdge> edge) {
    for (const HalfEdge& half : edge) matching.patches.unite(edge[0].triangle, half.triangle);
    const int excess = imbalance(edge);
    loose.insert(loose.end(), std::abs(excess), {edge[0].low, edge[0].high, edge[0].triangle, excess > 0});
    if (excess != 0) rims.unite(edge[0].low, edge[0].high);
  });
  std::map<std::uint32_t, std::vector<HalfEdge>> holes;
  for (const HalfEdge& half : loose) holes[rims.find(half.low)].push_back(half);
  for (const auto& [name, rim] : holes) {
    add_fan(rim, mesh.points, mesh.triangles);
    for (const HalfEdge& half : rim) matching.patches.unite(matching.patches.add_to(half.triangle), rim[0].triangle);
  }
}

}  // namespace brickyard
