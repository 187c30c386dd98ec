#include "bake/voxelize/snapped_mesh.hpp"

#include <bit>
#include <climits>
#include <span>

#include "bake/import/blocks.hpp"
#include "bake/voxelize/lanes.hpp"

namespace brickyard {
namespace {

/// In a form that compiles to vector steps, as `std::floor` does not.
int nearest_subvoxel(double at) {
  constexpr double farthest = INT_MAX;  // A position that no triangle uses may lie anywhere.
  const double above = greater(lesser(at + 0.5, farthest), -farthest);
  const double whole = static_cast<int>(above);
  return static_cast<int>(whole - (above < whole ? 1.0 : 0.0));
}

std::vector<GridPoint> snap_points(std::span<const glm::vec3> positions, const glm::dmat4& to_voxels) {
  std::vector<GridPoint> points(positions.size());
  for_each_block(points.size(), [&](std::size_t first, std::size_t end) {
    with_lanes([=, from = positions.data(), to = points.data(), to_subvoxels = to_voxels * double{subvoxels}] {
      for (std::size_t i = first; i < end; ++i) {
        const glm::dvec4 at = to_subvoxels * glm::dvec4(from[i], 1);
        to[i] = {nearest_subvoxel(at.x), nearest_subvoxel(at.y), nearest_subvoxel(at.z)};
      }
    });
  });
  return points;
}

}  // namespace

SnappedMesh snap(const Mesh& mesh, const glm::dmat4& to_voxels) {
  SnappedMesh snapped{snap_points(mesh.positions, to_voxels)};
  const std::vector<GridPoint>& points = snapped.points;
  const bool mirrors = glm::determinant(glm::dmat3(to_voxels)) < 0;
  snapped.triangles.reserve(mesh.triangles.size());
  for (std::uint32_t source = 0; source < mesh.triangles.size(); ++source) {
    const auto [a, b, c] = mesh.triangles[source].corners;
    if (points[a] != points[b] && points[b] != points[c] && points[c] != points[a])
      snapped.triangles.push_back({{a, mirrors ? c : b, mirrors ? b : c}, source});
  }
  return snapped;
}

void weld(SnappedMesh& mesh) {
  constexpr std::uint32_t vacant = ~0U;
  constexpr std::size_t look_ahead = 16;
  std::vector<GridPoint>& points = mesh.points;
  std::vector<std::uint32_t> table(std::bit_ceil(points.size() * 2 + 1), vacant);
  const auto place_of = [&](GridPoint point) {
    return std::hash<VoxelCoord>()(VoxelCoord::of(point)) & (table.size() - 1);
  };
  std::uint32_t different = 0;
  std::vector<std::uint32_t> renumbered(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (i + look_ahead < points.size()) __builtin_prefetch(&table[place_of(points[i + look_ahead])]);
    std::size_t probe = place_of(points[i]);
    while (table[probe] != vacant && points[table[probe]] != points[i]) probe = (probe + 1) & (table.size() - 1);
    if (table[probe] == vacant) points[table[probe] = different++] = points[i];
    renumbered[i] = table[probe];
  }
  if (different == points.size()) return;
  points.resize(different);
  points.shrink_to_fit();
  for_each_block(mesh.triangles.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      for (std::uint32_t& corner : mesh.triangles[i].corners) corner = renumbered[corner];
    }
  });
}

}  // namespace brickyard
