#include "bake/voxelize/snapped_mesh.hpp"

#include <bit>
#include <cmath>

namespace brickyard {

SnappedMesh snap_and_weld(const Mesh& mesh, const glm::dmat4& to_voxels) {
  constexpr std::uint32_t vacant = ~0U;
  constexpr std::size_t look_ahead = 16;
  SnappedMesh snapped;
  const glm::dmat4 to_subvoxels = to_voxels * double{subvoxels};
  std::vector<GridPoint>& points = snapped.points;
  points.reserve(mesh.positions.size());
  for (const glm::vec3& position : mesh.positions) {
    // A position that no triangle uses may lie anywhere.
    points.emplace_back(
        glm::clamp(glm::floor(to_subvoxels * glm::dvec4(position, 1) + 0.5), -2147483647.0, 2147483647.0));
  }

  std::vector<std::uint32_t> table(std::bit_ceil(points.size() * 2 + 1), vacant);
  const auto place_of = [&](GridPoint point) {
    return std::hash<VoxelCoord>()(VoxelCoord::of(point)) & (table.size() - 1);
  };
  std::uint32_t different = 0;
  snapped.point_of.resize(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (i + look_ahead < points.size()) __builtin_prefetch(&table[place_of(points[i + look_ahead])]);
    std::size_t probe = place_of(points[i]);
    while (table[probe] != vacant && points[table[probe]] != points[i]) probe = (probe + 1) & (table.size() - 1);
    if (table[probe] == vacant) points[table[probe] = different++] = points[i];
    snapped.point_of[i] = table[probe];
  }
  points.resize(different);
  points.shrink_to_fit();

  const bool mirrors = glm::determinant(glm::dmat3(to_voxels)) < 0;
  snapped.triangles.reserve(mesh.triangles.size());
  for (std::uint32_t source = 0; source < mesh.triangles.size(); ++source) {
    const auto& corners = mesh.triangles[source].corners;
    const std::uint32_t a = snapped.point_of[corners[0]], b = snapped.point_of[corners[1]],
                        c = snapped.point_of[corners[2]];
    if (a != b && b != c && c != a) snapped.triangles.push_back({{a, mirrors ? c : b, mirrors ? b : c}, source});
  }
  return snapped;
}

}  // namespace brickyard
