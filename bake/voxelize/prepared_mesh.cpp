#include "bake/voxelize/prepared_mesh.hpp"

#include <algorithm>
#include <climits>

#include "bake/import/blocks.hpp"
#include "bake/voxelize/lanes.hpp"
#include "bake/voxelize/leak_fill.hpp"

namespace brickyard {
namespace {

/// A sheet on a grid plane takes the layer behind it, which is outside its bounds as points.
VoxelBox bounds_of(const std::vector<GridPoint>& points, std::span<const Triangle> triangles, int slack) {
  if (triangles.empty()) return {};
  const auto bounds_of_block = [&](std::size_t first, std::size_t end) -> VoxelBox {
    FourInts least = FourInts{} + INT_MAX, most = FourInts{} + INT_MIN;
    for (const Triangle& triangle : triangles.subspan(first, end - first)) {
      for (const std::uint32_t corner : triangle.corners) {
        least = lesser(least, lanes_of(points[corner]));
        most = greater(most, lanes_of(points[corner]));
      }
    }
    const GridPoint low(least[0], least[1], least[2]), high(most[0], most[1], most[2]);
    return {VoxelCoord::of((low - slack) >> subvoxel_bits), VoxelCoord::of(((high + slack) >> subvoxel_bits) + 1)};
  };
  VoxelBox bounds;
  for (const VoxelBox& box : map_blocks(triangles.size(), bounds_of_block)) bounds = bounds.united(box);
  return bounds;
}

void append(std::vector<Triangle>& to, std::vector<Triangle>& from) {
  if (to.empty()) return to.swap(from);
  to.insert(to.end(), from.begin(), from.end());
}

/// A closed part that one can see into is no solid, and joins the sheets.
void sort_into_bodies(Parts& parts, Color base, PreparedMesh& prepared) {
  std::map<std::pair<Color, MaterialSlot>, std::vector<Triangle>> by_look;
  const std::optional<Coloring>& coloring = prepared.coloring;
  const auto impression_of = [&](std::span<const Triangle> triangles) {
    return coloring ? coloring->impression(prepared.points, triangles) : Coloring::Impression{};
  };
  const auto color_of = [&](const Coloring::Impression& it) { return coloring ? coloring->palette()[it.color] : base; };
  for (Solid& solid : parts.solids) {
    const Coloring::Impression impression = impression_of(solid.triangles);
    if (impression.has_holes) {
      std::erase_if(solid.triangles, [](const Triangle& triangle) { return triangle.source == Triangle::no_source; });
      append(parts.sheets, solid.triangles);
    } else {
      append(by_look[{color_of(impression), impression.material}], solid.triangles);
      prepared.solid_voxels += solid.voxels;
    }
  }
  for (auto& [look, triangles] : by_look) {
    triangles.shrink_to_fit();
    prepared.solids.push_back({.triangles = std::move(triangles), .color = look.first, .material = look.second});
  }
  const Coloring::Impression sheets = impression_of(parts.sheets);
  prepared.sheets = {.triangles = std::move(parts.sheets), .color = color_of(sheets), .material = sheets.material};
  const Body& first = prepared.solids.empty() ? prepared.skin : prepared.solids[0];
  if (prepared.sheets.triangles.empty() && !first.triangles.empty())
    prepared.sheets = {.color = first.color, .material = first.material};
}

/// What one can see through, such as leaves, joins the sheets.
Result<> fill_skin(Parts& parts, Color base, PreparedMesh& prepared) {
  std::vector<Triangle> cut_out;
  Body& skin = prepared.skin;
  const std::optional<Coloring>& coloring = prepared.coloring;
  for (const Triangle& it : parts.skin)
    (coloring && coloring->may_have_holes(it.source) ? cut_out : skin.triangles).push_back(it);
  append(!cut_out.empty() && coloring->impression(prepared.points, cut_out).has_holes ? parts.sheets : skin.triangles,
         cut_out);
  if (skin.triangles.empty()) return {};

  const auto impression = coloring ? coloring->impression(prepared.points, skin.triangles) : Coloring::Impression{};
  skin.color = coloring ? coloring->palette()[impression.color] : base;
  skin.material = impression.material;
  prepared.bounds = skin.bounds = bounds_of(prepared.points, skin.triangles, 1);
  parts.plugs.insert(parts.plugs.end(), skin.triangles.begin(), skin.triangles.end());
  BY_TRY(prepared.cells, fill_leaky_walls(prepared.points, parts.plugs, parts.closing_radius));
  prepared.solid_voxels += prepared.cells.volume();
  return {};
}

}  // namespace

Result<PreparedMesh> prepare_mesh(const std::shared_ptr<const Mesh>& mesh, const glm::dmat4& to_voxels,
                                  const MeshOptions& options, const MipChains& textures) {
  PreparedMesh prepared;
  SnappedMesh snapped = snap(*mesh, to_voxels);
  const auto has_look = [](const Surface& surface) { return surface.colored || surface.cutoff; };
  if (!options.materials.empty() || std::ranges::any_of(mesh->surfaces, has_look)) {
    prepared.coloring.emplace(mesh, snapped, textures, options.base, options.colors, options.materials);
  }
  Parts parts = find_parts(snapped, options.fill);
  prepared.points = std::move(snapped.points);
  prepared.open_parts = parts.open_parts;
  if (parts.open_at) prepared.open_at = VoxelCoord::of(*parts.open_at >> subvoxel_bits);
  BY_CHECK(fill_skin(parts, options.base, prepared));
  sort_into_bodies(parts, options.base, prepared);

  prepared.sheets.bounds = bounds_of(prepared.points, prepared.sheets.triangles, 1);
  prepared.bounds = prepared.bounds.united(prepared.sheets.bounds);
  for (Body& body : prepared.solids) {
    body.bounds = bounds_of(prepared.points, body.triangles, 0);
    prepared.bounds = prepared.bounds.united(body.bounds);
  }
  return prepared;
}

PreparedMesh prepare_model(std::shared_ptr<const VoxelModel> model, const glm::dmat4& to_voxels) {
  PreparedMesh prepared{.cells = place_model(std::move(model), to_voxels), .is_thick = true};
  prepared.bounds = prepared.cells.bounds();
  prepared.solid_voxels = prepared.cells.volume();
  return prepared;
}

PreparedMesh prepare_terrain(std::shared_ptr<const TerrainField> field, Color rock) {
  return {.sheets = {.color = rock},
          .bounds = field->bounds(),
          .solid_voxels = field->volume(),
          .terrain = {std::move(field)}};
}

void PreparedMesh::bin(const ChunkBox& reach) {
  for (Body& body : solids) body.bins = Bins(points, body.triangles, true, reach);
  for (Body* body : {&sheets, &skin}) {
    if (!body->triangles.empty()) body->bins = Bins(points, body->triangles, false, reach);
  }
  if (cells.model) cells.bin(reach);
  if (terrain.field) terrain.bin(reach);
}

void PreparedMesh::for_each_chunk(const std::function<void(ChunkCoord)>& visit) const {
  for (const Body& body : solids) body.bins.for_each_chunk(visit);
  sheets.bins.for_each_chunk(visit);
  skin.bins.for_each_chunk(visit);
  std::ranges::for_each(cells.chunks, std::cref(visit));
  terrain.for_each_chunk(visit);
}

}  // namespace brickyard
