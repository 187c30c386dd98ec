#include "bake/voxelize/prepared_mesh.hpp"

#include <algorithm>
#include <climits>

namespace brickyard {
namespace {

/// A sheet on a grid plane takes the layer behind it, which is outside its bounds as points.
VoxelBox bounds_of(const std::vector<GridPoint>& points, std::span<const Triangle> triangles, int slack) {
  if (triangles.empty()) return {};
  GridPoint low(INT_MAX), high(INT_MIN);
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t corner : triangle.corners) {
      low = glm::min(low, points[corner]);
      high = glm::max(high, points[corner]);
    }
  }
  return {VoxelCoord::of((low - slack) >> subvoxel_bits), VoxelCoord::of(((high + slack) >> subvoxel_bits) + 1)};
}

void append(std::vector<Triangle>& to, std::vector<Triangle>& from) {
  if (to.empty()) return to.swap(from);
  to.insert(to.end(), from.begin(), from.end());
}

/// A closed part that one can see into is no solid, and joins the sheets.
void sort_into_bodies(Parts& parts, Color base, PreparedMesh& prepared) {
  std::map<Color, std::vector<Triangle>> by_color;
  const std::optional<Coloring>& coloring = prepared.coloring;
  for (Solid& solid : parts.solids) {
    const auto impression = coloring ? coloring->impression(prepared.points, solid.triangles) : Coloring::Impression{};
    if (impression.has_holes) {
      std::erase_if(solid.triangles, [](const Triangle& triangle) { return triangle.source == Triangle::no_source; });
      append(parts.sheets, solid.triangles);
    } else {
      append(by_color[coloring ? coloring->palette()[impression.color] : base], solid.triangles);
      prepared.solid_voxels += solid.voxels;
    }
  }
  for (auto& [color, triangles] : by_color) prepared.solids.push_back({std::move(triangles), color});
  prepared.sheets.color =
      coloring ? coloring->palette()[coloring->impression(prepared.points, parts.sheets).color] : base;
  prepared.sheets.triangles = std::move(parts.sheets);
  if (prepared.sheets.triangles.empty() && !prepared.solids.empty()) prepared.sheets.color = prepared.solids[0].color;
}

}  // namespace

PreparedMesh prepare_mesh(const std::shared_ptr<const Mesh>& mesh, const glm::dmat4& to_voxels,
                          const MeshOptions& options, const MipChains& textures) {
  PreparedMesh prepared;
  SnappedMesh snapped = snap_and_weld(*mesh, to_voxels);
  if (std::ranges::any_of(mesh->surfaces, [](const Surface& surface) { return surface.colored || surface.cutoff; })) {
    prepared.coloring.emplace(mesh, snapped, textures, options.base, options.colors);
  }
  Parts parts = find_parts(snapped, options.fill);
  prepared.points = std::move(snapped.points);
  prepared.open_parts = parts.open_parts;
  if (parts.open_at) prepared.open_at = VoxelCoord::of(*parts.open_at >> subvoxel_bits);
  sort_into_bodies(parts, options.base, prepared);

  prepared.bounds = prepared.sheets.bounds = bounds_of(prepared.points, prepared.sheets.triangles, 1);
  for (Body& body : prepared.solids) {
    body.bounds = bounds_of(prepared.points, body.triangles, 0);
    prepared.bounds = prepared.bounds.united(body.bounds);
  }
  return prepared;
}

void PreparedMesh::bin(const ChunkBox& reach) {
  for (Body& body : solids) body.bins = Bins(points, body.triangles, true, reach);
  if (!sheets.triangles.empty()) sheets.bins = Bins(points, sheets.triangles, false, reach);
}

void PreparedMesh::for_each_chunk(const std::function<void(ChunkCoord)>& visit) const {
  for (const Body& body : solids) body.bins.for_each_chunk(visit);
  sheets.bins.for_each_chunk(visit);
}

}  // namespace brickyard
