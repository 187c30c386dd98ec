#include "bake/voxelize/edges.hpp"

#include <algorithm>

#include "bake/import/blocks.hpp"
#include "bake/voxelize/point_tree.hpp"

namespace brickyard {
namespace {

/// Edges, by whether they have just one half each way.
class SortedEdges {
 public:
  void add(std::span<const HalfEdge> halves) {
    for_each_edge(halves, [&](std::span<const HalfEdge> edge) {
      if (edge.size() == 2 && edge[0].rising != edge[1].rising) {
        joined_.emplace_back(edge[0].triangle, edge[1].triangle);
      } else {
        rest_.insert(rest_.end(), edge.begin(), edge.end());
      }
    });
  }

  void hand_to(EdgeMatching& matching) const {
    for (const auto& [one, other] : joined_) matching.patches.unite(one, other);
    matching.rest.insert(matching.rest.end(), rest_.begin(), rest_.end());
  }

 private:
  std::vector<std::pair<std::uint32_t, std::uint32_t>> joined_;  // Triangles.
  std::vector<HalfEdge> rest_;
};

/// A counting sort by the lower point leaves only a few halves to compare at each.
EdgeMatching match_whole_edges(const SnappedMesh& mesh) {
  std::vector<std::uint32_t> ends(mesh.points.size() + 1);
  for (const Triangle& triangle : mesh.triangles) {
    for (int i = 0; i < 3; ++i) ++ends[std::min(triangle.corners[i], triangle.corners[(i + 1) % 3]) + 1];
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  // The higher point, the triangle and the direction.
  std::vector<std::uint64_t> keys(mesh.triangles.size() * 3);
  for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
    const auto& corners = mesh.triangles[index].corners;
    for (int i = 0; i < 3; ++i) {
      const HalfEdge half = HalfEdge::of(corners[i], corners[(i + 1) % 3], index);
      keys[ends[half.low]++] = std::uint64_t{half.high} << 32 | index << 1 | (half.rising ? 1 : 0);
    }
  }
  const std::vector<SortedEdges> blocks = map_blocks(mesh.points.size(), [&](std::size_t first, std::size_t end) {
    SortedEdges sorted;
    std::vector<HalfEdge> halves;
    for (auto low = static_cast<std::uint32_t>(first); low < end; ++low) {
      const std::span<std::uint64_t> own(keys.data() + (low == 0 ? 0 : ends[low - 1]), keys.data() + ends[low]);
      std::ranges::sort(own);
      halves.clear();
      for (const std::uint64_t key : own) {
        halves.push_back(
            {low, static_cast<std::uint32_t>(key >> 32), static_cast<std::uint32_t>(key) >> 1, (key & 1) != 0});
      }
      sorted.add(halves);
    }
    return sorted;
  });
  EdgeMatching matching{Groups(mesh.triangles.size()), {}};
  for (const SortedEdges& block : blocks) block.hand_to(matching);
  return matching;
}

PointTree tree_of_loose_ends(const SnappedMesh& mesh, std::span<const HalfEdge> halves) {
  std::vector<bool> taken(mesh.points.size());
  std::vector<std::uint32_t> members;
  for_each_edge(halves, [&](std::span<const HalfEdge> edge) {
    if (imbalance(edge) == 0) return;
    for (const std::uint32_t point : {edge[0].low, edge[0].high}) {
      if (!taken[point]) members.push_back(point);
      taken[point] = true;
    }
  });
  return {mesh.points, members};
}

}  // namespace

EdgeMatching match_edges(SnappedMesh& mesh) {
  EdgeMatching matching = match_whole_edges(mesh);
  const PointTree tree = tree_of_loose_ends(mesh, matching.rest);
  std::vector<HalfEdge> halves;
  for_each_edge(matching.rest, [&](std::span<const HalfEdge> edge) {
    const std::uint32_t low = edge[0].low, high = edge[0].high;
    std::vector<std::uint32_t> stops;
    if (imbalance(edge) != 0) stops = tree.along(mesh.points[low], mesh.points[high]);
    if (stops.empty()) {
      halves.insert(halves.end(), edge.begin(), edge.end());
      return;
    }
    stops.push_back(high);
    for (const HalfEdge& half : edge) {
      std::uint32_t last = low;
      for (const std::uint32_t stop : stops) {
        halves.push_back(half.rising ? HalfEdge::of(last, stop, half.triangle)
                                     : HalfEdge::of(stop, last, half.triangle));
        if (last != low) {
          mesh.triangles.push_back({{low, half.rising ? last : stop, half.rising ? stop : last}});
          matching.patches.add_to(half.triangle);
        }
        last = stop;
      }
    }
  });
  std::ranges::sort(halves);
  matching.rest.clear();
  SortedEdges split;
  split.add(halves);
  split.hand_to(matching);
  return matching;
}

}  // namespace brickyard
