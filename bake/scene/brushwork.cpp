#include <algorithm>

#include "bake/scene/loft.hpp"
#include "bake/scene/path_tally.hpp"
#include "bake/scene/shapes.hpp"
#include "formats/level/rotation.hpp"

namespace brickyard {
namespace {

/// A multiple of four. A level has far more strokes than spheres, so they are true only to a fifth of a voxel.
int stroke_sides(double radius_in_voxels) {
  constexpr int most = 64;
  int sides = 8;
  while (sides < most && sides * sides < 25 * radius_in_voxels) sides += 4;
  return sides;
}

bool makes_ball(glm::dvec3 from, glm::dvec3 to, double radius) { return glm::distance(from, to) < radius * 1e-6; }

void add_capsule(Mesh& mesh, glm::dvec3 from, glm::dvec3 to, double radius, int sides) {
  const bool is_ball = makes_ball(from, to, radius);
  const glm::dvec3 along = is_ball ? glm::dvec3(0, 1, 0) : glm::normalize(to - from);
  const glm::dvec3 across =
      glm::normalize(glm::cross(std::abs(along.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0), along));
  const glm::dvec3 up = glm::cross(along, across);
  const std::vector<glm::dvec2> corners = unit_polygon(sides);
  std::vector<Ring> rings;
  const auto add_ring = [&](glm::dvec3 centre, int step) {
    const glm::dvec2 latitude = direction_at(360.0 * step / sides) * radius;
    Ring& ring = rings.emplace_back();
    for (const glm::dvec2 corner : corners) {
      ring.push_back(centre + along * latitude.y + (across * corner.x + up * corner.y) * latitude.x);
    }
  };
  for (int step = -sides / 4; step <= 0; ++step) add_ring(from, step);
  for (int step = is_ball ? 1 : 0; step <= sides / 4; ++step) add_ring(to, step);
  add_capped_loft(mesh, rings);
}

}  // namespace

Mesh stroke_mesh(std::span<const glm::dvec3> path, double radius, double voxel_size) {
  const int sides = stroke_sides(radius / voxel_size);
  Mesh mesh;
  for (std::size_t i = 0; i == 0 || i + 1 < path.size(); ++i) {
    add_capsule(mesh, path[i] - path[0], path[std::min(i + 1, path.size() - 1)] - path[0], radius, sides);
  }
  return mesh;
}

ShapeTally tally_of(const StrokeObject& stroke, double voxel_size) {
  const std::uint64_t sides = stroke_sides(stroke.radius / voxel_size);
  const std::size_t last = stroke.path.size() - 1, segments = std::max<std::size_t>(last, 1);
  ShapeTally tally{.parts = (segments + stroke_part_segments - 1) / stroke_part_segments};
  for (std::size_t i = 0; i < segments; ++i) {
    const bool is_ball = makes_ball(stroke.path[i], stroke.path[std::min(i + 1, last)], stroke.radius);
    tally.triangles += sides * (is_ball ? sides - 2 : sides);
  }
  return tally;
}

Mesh patch_mesh(const PatchObject& patch, double voxel_size) {
  // The surface's voxels lie up to one voxel behind it.
  const double front = std::max(patch.depth, voxel_size), back = -front - voxel_size;
  Mesh mesh;
  for (const glm::dvec4& rectangle : patch.rectangles) {
    const glm::dvec2 low(rectangle.x, back), high(rectangle.x + rectangle.z, front);
    add_capped_loft(mesh,
                    {level_rectangle(low, high, rectangle.y), level_rectangle(low, high, rectangle.y + rectangle.w)});
  }
  return mesh;
}

}  // namespace brickyard
