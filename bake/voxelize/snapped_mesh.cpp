#include "bake/voxelize/snapped_mesh.hpp"

#include <bit>
#include <cmath>

namespace brickyard {

SnappedMesh snap_and_weld(const Mesh& mesh, const glm::dmat4& to_voxels) {
  constexpr std::uint32_t vacant = ~0U;
  SnappedMesh snapped;
  snapped.point_of.reserve(mesh.positions.size());
  std::vector<std::uint32_t> table(std::bit_ceil(mesh.positions.size() * 3 / 2 + 1), vacant);
  const glm::dmat4 to_subvoxels = to_voxels * double{subvoxels};
  for (const glm::vec3& position : mesh.positions) {
    // A position that no triangle uses may lie anywhere.
    const Point point(
        glm::clamp(glm::floor(to_subvoxels * glm::dvec4(position, 1) + 0.5), -2147483647.0, 2147483647.0));
    std::size_t probe = std::hash<VoxelCoord>()(VoxelCoord::of(point)) & (table.size() - 1);
    while (table[probe] != vacant && snapped.points[table[probe]] != point) probe = (probe + 1) & (table.size() - 1);
    if (table[probe] == vacant) {
      table[probe] = static_cast<std::uint32_t>(snapped.points.size());
      snapped.points.push_back(point);
    }
    snapped.point_of.push_back(table[probe]);
  }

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
