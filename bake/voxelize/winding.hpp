#pragma once

#include <span>

#include "bake/voxelize/work_triangle.hpp"

namespace brickyard {

/// Rule 1: finds the voxels whose centres have a positive winding number.
class WindingFill {
 public:
  /// Sets the rows of `region`. `winding` is the number at the region's first centre.
  void fill(std::span<const WorkTriangle> triangles, int winding, const WorkBox& region, WorkGrid& inside);

 private:
  /// Winding numbers wrap at 256, which allows for 224 parts that overlap at one point.
  using Counts = std::array<std::uint8_t, work_edge>;

  void start_first_layer(std::span<const WorkTriangle> triangles, int winding, const WorkBox& region);
  void add_steps(const WorkTriangle& triangle, const WorkBox& region);
  void sweep(const WorkBox& region, WorkGrid& inside);

  // How the number changes from the centre below, by y and z; all zero between fills.
  std::array<std::array<Counts, work_edge>, work_edge> steps_{};
  std::array<std::array<bool, work_edge>, work_edge> stepped_{};
  std::array<Counts, work_edge> layer_{};
};

}  // namespace brickyard
