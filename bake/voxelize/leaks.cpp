#include "bake/voxelize/leaks.hpp"

#include <algorithm>
#include <map>

#include "bake/voxelize/closure.hpp"
#include "bake/voxelize/segment_tree.hpp"

namespace brickyard {
namespace {

/// In voxel faces. Filling takes about 250 bytes for each, and twice that at the largest radius.
constexpr double area_limit = 4e6;
/// Patches that are this near are cracked apart, however small they are.
constexpr double narrow_gap = 1.5 * subvoxels;

/// An edge that nothing matches.
struct LooseEdge {
  HalfEdge half;
  std::uint32_t patch = 0, rim = 0;
  bool is_crack = false;  ///< Another runs beside it.
};

struct Rim {
  double length = 0, cracked = 0;
  glm::dvec3 point{0}, normal{0};
  bool is_flat = true;
};

/// Zero if the mesh is too large.
float closing_radius(const SnappedMesh& mesh) {
  double area = 0;
  glm::dvec3 low(HUGE_VAL), high(-HUGE_VAL);
  for (const Triangle& triangle : mesh.triangles) {
    area += glm::length(area_normal(mesh.points, triangle)) / (2.0 * subvoxels * subvoxels);
    for (const std::uint32_t corner : triangle.corners) {
      low = glm::min(low, glm::dvec3(mesh.points[corner]));
      high = glm::max(high, glm::dvec3(mesh.points[corner]));
    }
  }
  if (area > area_limit / 8) return area > area_limit ? 0 : 2;
  const glm::dvec3 size = (high - low) / double{subvoxels};
  return static_cast<float>(std::clamp(std::round(std::max({size.x, size.y, size.z}) / 12), 2.0, 4.0));
}

class LeakFinder {
 public:
  LeakFinder(EdgeMatching& matching, SnappedMesh& mesh, float radius) : mesh_(mesh), leaks_{.radius = radius} {
    Groups rims(mesh.points.size());
    for_each_edge(matching.rest, [&](std::span<const HalfEdge> edge) {
      for (const HalfEdge& half : edge) matching.patches.unite(edge[0].triangle, half.triangle);
      const int excess = imbalance(edge);
      if (std::abs(excess) > 1) leaks_.triangles.push_back(edge[0].triangle);
      if (excess % 2 == 0) return;
      edges_.push_back({*std::ranges::find(edge, excess > 0, &HalfEdge::rising)});
      rims.unite(edge[0].low, edge[0].high);
    });
    for (std::uint32_t& triangle : leaks_.triangles) triangle = matching.patches.find(triangle);
    for (LooseEdge& edge : edges_) {
      edge.patch = matching.patches.find(edge.half.triangle);
      edge.rim = rims.find(edge.half.low);
      const glm::dvec3 low = mesh.points[edge.half.low], high = mesh.points[edge.half.high];
      segments_.push_back(edge.half.rising ? Segment{low, high} : Segment{high, low});
    }
  }

  Leaks find() && {
    measure_rims();
    const SegmentTree tree(segments_);
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      edges_[i].is_crack =
          tree.any_near(segments_[i].middle(), reach_of(i), [&](std::size_t other) { return is_partner(i, other); });
      const auto is_foreign = [&](std::size_t other) { return edges_[other].patch != edges_[i].patch; };
      if (edges_[i].is_crack || tree.any_near(segments_[i].middle(), narrow_gap, is_foreign))
        rims_[edges_[i].rim].cracked += glm::length(segments_[i].way());
    }
    for (const LooseEdge& edge : edges_) {
      if (rims_[edge.rim].cracked > 0.45 * rims_[edge.rim].length) leaks_.triangles.push_back(edge.patch);
    }
    std::ranges::sort(leaks_.triangles);
    leaks_.triangles.erase(std::ranges::unique(leaks_.triangles).begin(), leaks_.triangles.end());
    plug_holes(tree);
    return std::move(leaks_);
  }

 private:
  void measure_rims() {
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      Rim& rim = rims_.try_emplace(edges_[i].rim, Rim{.point = segments_[i].from}).first->second;
      rim.length += glm::length(segments_[i].way());
      rim.normal += glm::cross(segments_[i].from - rim.point, segments_[i].way());
    }
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      Rim& rim = rims_[edges_[i].rim];
      const double height = std::abs(glm::dot(segments_[i].from - rim.point, rim.normal));
      rim.is_flat = rim.is_flat && height < 0.5 * subvoxels * glm::length(rim.normal);
    }
  }

  /// A crack is narrow for its length.
  [[nodiscard]] double reach_of(std::size_t edge) const {
    return std::min(2.0 * leaks_.radius * subvoxels, rims_.at(edges_[edge].rim).length / 16);
  }

  /// Within one patch, a slit has two sides that run against each other. If its rim is flat, a cap fits it.
  [[nodiscard]] bool is_partner(std::size_t edge, std::size_t other) const {
    if (edges_[edge].patch != edges_[other].patch) return true;
    return edges_[edge].rim == edges_[other].rim && !rims_.at(edges_[edge].rim).is_flat &&
           glm::dot(glm::normalize(segments_[edge].way()), glm::normalize(segments_[other].way())) < -0.7;
  }

  /// The edges of a hole among cracks do not quite meet, so they are grouped by nearness.
  void plug_holes(const SegmentTree& tree) {
    const auto is_bare = [&](std::size_t i) {
      return !edges_[i].is_crack && std::ranges::binary_search(leaks_.triangles, edges_[i].patch);
    };
    Groups groups(edges_.size());
    for (std::uint32_t i = 0; i < edges_.size(); ++i) {
      if (!is_bare(i)) continue;
      for (const glm::dvec3& end : {segments_[i].from, segments_[i].to}) {
        tree.any_near(end, reach_of(i), [&](std::uint32_t other) {
          if (is_bare(other)) groups.unite(i, other);
          return false;
        });
      }
    }
    std::map<std::uint32_t, std::vector<HalfEdge>> holes;
    for (std::uint32_t i = 0; i < edges_.size(); ++i) {
      if (is_bare(i)) holes[groups.find(i)].push_back(edges_[i].half);
    }
    for (const auto& [name, rim] : holes) add_fan(rim, mesh_.points, leaks_.plugs);
  }

  SnappedMesh& mesh_;
  Leaks leaks_;
  std::vector<LooseEdge> edges_;
  std::vector<Segment> segments_;  // Of `edges_`, in subvoxels.
  std::map<std::uint32_t, Rim> rims_;
};

}  // namespace

Leaks find_leaks(EdgeMatching& matching, SnappedMesh& mesh) {
  const float radius = matching.rest.empty() ? 0 : closing_radius(mesh);
  return radius == 0 ? Leaks() : LeakFinder(matching, mesh, radius).find();
}

}  // namespace brickyard
