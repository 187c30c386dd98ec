#include "runtime/physics/polytope.hpp"

#include <cmath>

#include <LinearMath/btConvexHullComputer.h>

namespace brickyard::physics {

Polytope Polytope::of(const ConvexPart& part) {
  std::vector<glm::dvec3> corners;
  for (const VoxelCoord corner : part.hull) corners.emplace_back(corner.vec());
  for (int corner = 0; corner < 8 && part.hull.empty(); ++corner) {
    corners.emplace_back(part.box.min.vec() + part.box.size() * glm::ivec3(corner & 1, corner >> 1 & 1, corner >> 2));
  }
  btConvexHullComputer hull;
  hull.compute(&corners.front().x, sizeof corners.front(), static_cast<int>(corners.size()), 0, 0);

  Polytope polytope{.is_hull = !part.hull.empty()};
  glm::dvec3 middle(0);
  for (int vertex = 0; vertex < hull.vertices.size(); ++vertex) {
    middle += polytope.vertices.emplace_back(corners[hull.original_vertex_index[vertex]]);
  }
  middle /= hull.vertices.size();
  std::vector<int> faces_of_edges(hull.edges.size());
  for (int face = 0; face < hull.faces.size(); ++face) {
    const btConvexHullComputer::Edge* const first = &hull.edges[hull.faces[face]];
    const glm::dvec3 origin = polytope.vertices[first->getSourceVertex()];
    glm::dvec3 area(0);
    const btConvexHullComputer::Edge* edge = first;
    do {
      area += glm::cross(polytope.vertices[edge->getSourceVertex()] - origin,
                         polytope.vertices[edge->getTargetVertex()] - origin);
      faces_of_edges[edge - &hull.edges[0]] = face;
    } while ((edge = edge->getNextEdgeOfFace()) != first);
    if (area == glm::dvec3(0)) area.y = 1;  // Bullet rounds, and so may find a face between corners on a line.
    polytope.faces.push_back(polytope.side(glm::normalize(glm::dot(area, origin - middle) < 0 ? -area : area)));
  }
  for (int index = 0; index < hull.edges.size(); ++index) {
    const btConvexHullComputer::Edge& edge = hull.edges[index];
    if (edge.getSourceVertex() > edge.getTargetVertex()) continue;
    polytope.edges.push_back({edge.getSourceVertex(), edge.getTargetVertex(), faces_of_edges[index],
                              faces_of_edges[edge.getReverseEdge() - &hull.edges[0]]});
  }
  return polytope;
}

HalfSpace Polytope::side(glm::dvec3 normal) const {
  double offset = -HUGE_VAL;
  for (const glm::dvec3& vertex : vertices) offset = std::max(offset, glm::dot(normal, vertex));
  return {normal, offset};
}

Polytope Polytope::placed(const Pose& pose) const {
  Polytope moved = *this;
  for (glm::dvec3& vertex : moved.vertices) vertex = pose.to_world(vertex);
  for (HalfSpace& face : moved.faces) {
    face.normal = pose.axes * face.normal;
    face.offset += glm::dot(face.normal, pose.position);
  }
  return moved;
}

std::vector<HalfSpace> Polytope::separators() const {
  std::vector<HalfSpace> found;
  found.reserve(all_faces.size() + faces.size() + edges.size());
  for (const Face face : all_faces) found.push_back(side(normal_of(face)));
  found.insert(found.end(), faces.begin(), faces.end());
  // The rest are the sides of its outline, as seen along each axis.
  for (const Edge& edge : edges) {
    const glm::dvec3 left = faces[edge.left].normal, right = faces[edge.right].normal;
    for (int axis = 0; axis < 3; ++axis) {
      if (left[axis] * right[axis] >= 0) continue;
      const glm::dvec3 between = left * std::abs(right[axis]) + right * std::abs(left[axis]);
      const double length = glm::length(between);
      if (length > 1e-6) found.push_back({between / length, glm::dot(between, vertices[edge.from]) / length});
    }
  }
  return found;
}

}  // namespace brickyard::physics
