#pragma once

#include <memory>
#include <span>

#include "bake/voxelize/work_triangle.hpp"

namespace brickyard {

/// Rule 1: finds the voxels whose centres have a positive winding number.
class WindingFill {
 public:
  WindingFill();
  ~WindingFill();

  /// Sets the rows of `region`. `winding` is the number at the region's first centre.
  void fill(std::span<const WorkTriangle> triangles, int winding, const WorkBox& region, WorkGrid& inside);

 private:
  template <class Count>
  class Counter;

  // A fill takes the narrowest that is wide enough, which is the fastest. Each is made when first needed.
  std::unique_ptr<Counter<std::int8_t>> narrow_;
  std::unique_ptr<Counter<std::int16_t>> middle_;
  std::unique_ptr<Counter<std::int32_t>> wide_;
};

}  // namespace brickyard
