#include "runtime/surface/flatness.hpp"

#include <cstdlib>

namespace brickyard {

// Over u and v from -2 to 2, the plane is (2 sum + u sum_u + v sum_v) / 50, so fiftieths keep it in integers.
std::optional<PlaneFit> fit_plane(const FaceHeights& heights, int axis) {
  constexpr int scale = 50, residual_limit = 40;
  int sum = 0, sum_u = 0, sum_v = 0, squares = 0;
  for (int column = 0; column < flatness_columns; ++column) {
    const int height = heights[column];
    sum += height;
    sum_u += height * (column % 5 - flatness_radius);
    sum_v += height * (column / 5 - flatness_radius);
    squares += height * height;
  }
  for (int column = 0; column < flatness_columns; ++column) {
    const int fitted = 2 * sum + sum_u * (column % 5 - flatness_radius) + sum_v * (column / 5 - flatness_radius);
    if (std::abs(scale * heights[column] - fitted) > residual_limit) return std::nullopt;
  }
  glm::ivec3 normal(scale);
  normal[(axis + 1) % 3] = -sum_u;
  normal[(axis + 2) % 3] = -sum_v;
  return PlaneFit{CrackPlane::nearest(normal), scale * squares - 2 * sum * sum - sum_u * sum_u - sum_v * sum_v};
}

}  // namespace brickyard
