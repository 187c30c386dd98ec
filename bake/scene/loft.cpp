#include "bake/scene/loft.hpp"

#include "formats/level/rotation.hpp"

namespace brickyard {
namespace {

using Index = std::uint32_t;

/// A ring may shrink to a point, as at a pole; the triangles that this flattens are left out.
void add_triangle(Mesh& mesh, Index a, Index b, Index c) {
  const std::vector<glm::vec3>& at = mesh.positions;
  if (at[a] != at[b] && at[b] != at[c] && at[c] != at[a]) mesh.triangles.push_back({{a, b, c}});
}

void join_rings(Mesh& mesh, Index from, Index to, Index points) {
  for (Index i = 0; i < points; ++i) {
    const Index next = (i + 1) % points;
    add_triangle(mesh, from + i, from + next, to + next);
    add_triangle(mesh, from + i, to + next, to + i);
  }
}

/// Where the first and the last ring of a skin start among the mesh's positions.
struct Ends {
  Index first, last, points;
};

Ends add_skin(Mesh& mesh, const std::vector<Ring>& rings) {
  const auto first = static_cast<Index>(mesh.positions.size()), points = static_cast<Index>(rings.front().size());
  for (const Ring& ring : rings) {
    for (const glm::dvec3& point : ring) mesh.positions.emplace_back(point);
  }
  const Index last = static_cast<Index>(mesh.positions.size()) - points;
  for (Index ring = first; ring < last; ring += points) join_rings(mesh, ring, ring + points, points);
  return {first, last, points};
}

}  // namespace

void add_capped_loft(Mesh& mesh, const std::vector<Ring>& rings) {
  const auto [first, last, points] = add_skin(mesh, rings);
  for (Index i = 1; i + 1 < points; ++i) {
    add_triangle(mesh, first, first + i + 1, first + i);
    add_triangle(mesh, last, last + i, last + i + 1);
  }
}

void add_looped_loft(Mesh& mesh, const std::vector<Ring>& rings) {
  const auto [first, last, points] = add_skin(mesh, rings);
  join_rings(mesh, last, first, points);
}

Ring level_rectangle(glm::dvec2 low, glm::dvec2 high, double y) {
  return {{low.x, y, low.y}, {low.x, y, high.y}, {high.x, y, high.y}, {high.x, y, low.y}};
}

std::vector<glm::dvec2> unit_polygon(int sides) {
  std::vector<glm::dvec2> corners;
  for (int i = 0; i < sides; ++i) corners.push_back(direction_at(360.0 * i / sides));
  return corners;
}

int sides_for(double radius_in_voxels) {
  // A side lies within the circle by radius * (pi / sides)² / 2, which this keeps under 1/32 voxel.
  constexpr int fewest = 32, most = 512;
  int sides = fewest;
  while (sides < most && sides * sides < 160 * radius_in_voxels) sides *= 2;
  return sides;
}

}  // namespace brickyard
