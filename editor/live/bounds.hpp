#pragma once

#include <algorithm>
#include <cmath>

#include <glm/glm.hpp>

#include "bake/import/mesh.hpp"

namespace brickyard::editor {

/// A box in metres, on the axes of some space. It starts empty.
struct Bounds {
  glm::dvec3 low{HUGE_VAL}, high{-HUGE_VAL};

  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] glm::dvec3 size() const { return high - low; }
  [[nodiscard]] glm::dvec3 centre() const { return (low + high) / 2.0; }
  /// Bit 0 of `index` chooses the high x, bit 1 the high y and bit 2 the high z.
  [[nodiscard]] glm::dvec3 corner(int index) const {
    return {(index & 1) != 0 ? high.x : low.x, (index & 2) != 0 ? high.y : low.y, (index & 4) != 0 ? high.z : low.z};
  }
  [[nodiscard]] Bounds grown(double by) const { return {low - by, high + by}; }
  [[nodiscard]] bool contains(glm::dvec3 point) const { return !empty() && glm::clamp(point, low, high) == point; }

  void include(glm::dvec3 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  /// Takes in a box of another space.
  void include(const Bounds& other, const glm::dmat4& to_this) {
    for (int row = 0; row < 3 && !other.empty(); ++row) {
      double least = to_this[3][row], most = least;
      for (int axis = 0; axis < 3; ++axis) {
        const double a = to_this[axis][row] * other.low[axis], b = to_this[axis][row] * other.high[axis];
        least += std::min(a, b);
        most += std::max(a, b);
      }
      low[row] = std::min(low[row], least);
      high[row] = std::max(high[row], most);
    }
  }
};

[[nodiscard]] inline Bounds bounds_of(const Mesh& mesh) {
  Bounds bounds;
  for (const MeshTriangle& triangle : mesh.triangles) {
    for (const std::uint32_t corner : triangle.corners) bounds.include(mesh.positions[corner]);
  }
  return bounds;
}

}  // namespace brickyard::editor
