#pragma once

#include "bake/voxelize/work_triangle.hpp"

namespace brickyard {

/// A triangle as seen along one axis, in the chunk's own voxels.
template <int Axis>
struct Projection {
  static constexpr int u = axis_u<Axis>, v = axis_v<Axis>;

  std::array<glm::vec3, 3> edges;  ///< Give the distance inward from (u, v, 1).
  glm::vec3 depth;
  float flatness;  ///< The squared cosine of its lean.
  int front;       ///< The step along the axis to the side that it faces.

  explicit Projection(const WorkTriangle& triangle) : front(triangle.normal[Axis] > 0 ? 1 : -1) {
    const auto corner = [&](int i) {
      return glm::dvec3(triangle.corners[i % 3]) / double{subvoxels} - double{work_margin};
    };
    const glm::dvec3& normal = triangle.normal;
    for (int i = 0; i < 3; ++i) {
      const glm::dvec3 from = corner(i), way = corner(i + 1) - from;
      const glm::dvec2 inward =
          glm::normalize(glm::dvec2(-way[v], way[u])) * ((normal[Axis] > 0) == (Axis == 2) ? 1.0 : -1.0);
      edges[i] = glm::dvec3(inward, -inward.x * from[u] - inward.y * from[v]);
    }
    depth = glm::dvec3(-normal[u], -normal[v], glm::dot(normal, corner(0))) / normal[Axis];
    flatness = static_cast<float>(normal[Axis] * normal[Axis] / glm::dot(normal, normal));
  }
};

}  // namespace brickyard
