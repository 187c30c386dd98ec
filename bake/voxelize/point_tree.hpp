#pragma once

#include <span>
#include <vector>

#include "bake/voxelize/snapped_mesh.hpp"

namespace brickyard {

/// A k-d tree that finds the points at which an edge has T-junctions.
class PointTree {
 public:
  PointTree(const std::vector<GridPoint>& points, std::span<const std::uint32_t> members);

  /// The members that lie on the edge, but for the error of snapping, and strictly between its ends; in order.
  [[nodiscard]] std::vector<std::uint32_t> along(GridPoint from, GridPoint to) const;

 private:
  struct Node {
    GridPoint at;
    std::uint32_t member = 0;
    int axis = 0;  // Along which it divides the nodes around it.
  };
  struct Search;

  static void build(std::span<Node> nodes);

  std::vector<Node> nodes_;
};

}  // namespace brickyard
