#pragma once

#include <vector>

#include "runtime/debris/collider.hpp"
#include "runtime/debris/pose.hpp"

namespace brickyard::physics {

/// The points whose product with a unit `normal` is at most `offset`.
struct HalfSpace {
  glm::dvec3 normal{0};
  double offset = 0;
};

/// A convex part with its faces and edges, in voxels.
struct Polytope {
  struct Edge {
    int from = 0, to = 0;     ///< Vertices.
    int left = 0, right = 0;  ///< Faces.
  };

  std::vector<glm::dvec3> vertices;
  std::vector<HalfSpace> faces;
  std::vector<Edge> edges;
  bool is_hull = false;  ///< Its surface may span hollows of the piece.

  [[nodiscard]] static Polytope of(const ConvexPart& part);
  /// The least half-space with this normal that holds it.
  [[nodiscard]] HalfSpace side(glm::dvec3 normal) const;
  [[nodiscard]] Polytope placed(const Pose& pose) const;
  /// Half-spaces that hold it, of which one leaves out any box on the world's axes that does not meet it. The first six
  /// are those of the axes, in the order of `all_faces`.
  [[nodiscard]] std::vector<HalfSpace> separators() const;
};

}  // namespace brickyard::physics
