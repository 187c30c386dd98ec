#include "bake/voxelize/point_tree.hpp"

#include <algorithm>

namespace brickyard {
namespace {

/// Snapping moves a point and an edge by up to √3/2 subvoxel each.
constexpr int tolerance = 2;
constexpr std::size_t leaf_size = 8;

}  // namespace

struct PointTree::Search {
  GridPoint from;
  glm::dvec3 way;
  GridPoint low, high;
  std::vector<std::pair<double, std::uint32_t>> found;

  void test(const Node& node) {
    if (glm::any(glm::lessThan(node.at, low)) || glm::any(glm::greaterThan(node.at, high))) return;
    const glm::dvec3 offset(node.at - from), aside = glm::cross(offset, way);
    const double ahead = glm::dot(offset, way), whole = glm::dot(way, way);
    if (ahead > 0 && ahead < whole && glm::dot(aside, aside) <= tolerance * tolerance * whole) {
      found.emplace_back(ahead, node.member);
    }
  }

  /// Follows the stretch of the edge from `first` to `last`, which are fractions of it.
  void descend(std::span<const Node> nodes, double first, double last) {
    if (nodes.size() <= leaf_size) {
      for (const Node& node : nodes) test(node);
      return;
    }
    const std::size_t middle = nodes.size() / 2;
    const int axis = nodes[middle].axis;
    const double divide = nodes[middle].at[axis] - from[axis];
    test(nodes[middle]);
    for (const double side : {-1.0, 1.0}) {
      // That side's points are within reach where speed * t >= need.
      const double speed = side * way[axis], need = side * divide - tolerance - 1;
      if (speed * first < need && speed * last < need) continue;
      descend(side < 0 ? nodes.first(middle) : nodes.subspan(middle + 1), speed * first < need ? need / speed : first,
              speed * last < need ? need / speed : last);
    }
  }
};

PointTree::PointTree(const std::vector<GridPoint>& points, std::span<const std::uint32_t> members) {
  nodes_.reserve(members.size());
  for (const std::uint32_t member : members) nodes_.push_back({points[member], member});
  build(nodes_);
}

void PointTree::build(std::span<Node> nodes) {
  if (nodes.size() <= leaf_size) return;
  GridPoint low = nodes[0].at, high = low;
  for (const Node& node : nodes) {
    low = glm::min(low, node.at);
    high = glm::max(high, node.at);
  }
  const int axis = dominant_axis(high - low);
  const std::size_t middle = nodes.size() / 2;
  std::ranges::nth_element(nodes, nodes.begin() + static_cast<std::ptrdiff_t>(middle), {},
                           [axis](const Node& node) { return node.at[axis]; });
  nodes[middle].axis = axis;
  build(nodes.first(middle));
  build(nodes.subspan(middle + 1));
}

std::vector<std::uint32_t> PointTree::along(GridPoint from, GridPoint to) const {
  Search search{from, to - from, glm::min(from, to) - tolerance, glm::max(from, to) + tolerance, {}};
  search.descend(nodes_, 0, 1);
  std::ranges::sort(search.found);
  std::vector<std::uint32_t> members;
  members.reserve(search.found.size());
  for (const auto& [ahead, member] : search.found) members.push_back(member);
  return members;
}

}  // namespace brickyard
