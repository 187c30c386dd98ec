#include "bake/voxelize/voxelizer.hpp"

#include <utility>

#include "bake/voxelize/joints.hpp"
#include "bake/voxelize/sheets.hpp"
#include "bake/voxelize/thin_parts.hpp"

namespace brickyard {
namespace {

WorkBox region_around(const VoxelBox& bounds, VoxelCoord origin) {
  return bounds.grown(2).moved(-origin.vec()).intersection(whole_work_box);
}

WorkTriangle placed_sheet(const PreparedMesh& mesh, const Triangle& triangle, VoxelCoord origin) {
  WorkTriangle placed(mesh.points, triangle, origin);
  placed.leave_grid_plane();
  return placed;
}

}  // namespace

bool Voxelizer::fill_solids(const PreparedMesh& mesh, ChunkCoord chunk, const VisitSolid& visit) {
  const VoxelCoord origin = work_origin(chunk);
  bool any = false;
  for (const Body& body : mesh.solids) {
    const WorkBox region = region_around(body.bounds, origin);
    const Bin bin = region.empty() ? Bin{} : body.bins.find(chunk);
    if (bin.empty()) continue;
    const std::size_t first = triangles_.size();
    for (const std::uint32_t index : bin.triangles) triangles_.emplace_back(mesh.points, body.triangles[index], origin);
    if (!any && region != region_) centres_.fill(region_, 0);
    WorkGrid& inside = any ? kept_ : centres_;
    // A region that starts anywhere else starts outside the body.
    winding_.fill(std::span(triangles_).subspan(first), region.min == WorkCoord{} ? bin.winding : 0, region, inside);
    if (visit) visit(body, inside, region);
    if (any) centres_.merge(inside, region, std::bit_or());
    any = true;
  }
  return any;
}

bool Voxelizer::fill_model(const PreparedMesh& mesh, ChunkCoord chunk, bool adds_to_solids, const VisitSolid& visit) {
  if (!mesh.cells.model) return false;
  if (!sampler_) sampler_ = std::make_unique<ModelSampler>();
  WorkGrid& inside = adds_to_solids ? kept_ : centres_;
  if (!sampler_->sample(mesh.cells, chunk, region_, inside)) return false;
  if (visit) visit(mesh.skin, inside, region_);
  if (adds_to_solids) centres_.merge(inside, region_, std::bit_or());
  return true;
}

void Voxelizer::keep_sheets(const PreparedMesh& mesh, const Bin& bin, VoxelCoord origin) {
  std::span<const std::uint32_t> whole = bin.triangles;
  std::vector<std::uint32_t> uncut;
  if (mesh.coloring) {
    for (const std::uint32_t index : bin.triangles) {
      const Triangle& triangle = mesh.sheets.triangles[index];
      mesh.coloring->may_have_holes(triangle.source) ? keep_cut_out(mesh, triangle, origin) : uncut.push_back(index);
    }
    whole = uncut;
  }
  for (const std::uint32_t index : small_sheets_.keep(mesh.points, mesh.sheets.triangles, whole, origin, kept_))
    keep_sheet(placed_sheet(mesh, mesh.sheets.triangles[index], origin), region_, kept_);
}

void Voxelizer::keep_cut_out(const PreparedMesh& mesh, const Triangle& triangle, VoxelCoord origin) {
  // Asked from the triangle's own corner, a voxel gets the same answer in every chunk that sees it.
  const VoxelCoord corner = VoxelCoord::of(mesh.points[triangle.corners[0]] >> subvoxel_bits);
  const Shader shader = mesh.coloring->shader(triangle.source, corner);
  const std::function<bool(WorkCoord)> present = [&](WorkCoord at) {
    return shader.shows(shader.near(at.vec() + (origin - corner)));
  };
  keep_sheet(placed_sheet(mesh, triangle, origin), region_, kept_, &present);
}

bool Voxelizer::voxelize(const PreparedMesh& mesh, ChunkCoord chunk, const VisitSolid& visit) {
  const VoxelCoord origin = work_origin(chunk);
  region_ = region_around(mesh.bounds, origin);
  triangles_.clear();
  if (region_.empty()) return false;
  if (mesh.terrain.field) {
    if (!terrain_) terrain_ = std::make_unique<TerrainSampler>();
    return terrain_->sample(mesh.terrain, chunk, kept_);
  }
  const Bin sheets = mesh.sheets.bins.find(chunk), skin = mesh.skin.bins.find(chunk);
  const bool has_solids = fill_solids(mesh, chunk, visit);
  if (!fill_model(mesh, chunk, has_solids, visit) && !has_solids) {
    if (sheets.empty() && skin.empty()) return false;
    centres_.fill(region_, 0);
  }
  for (const std::uint32_t index : skin.triangles)
    triangles_.emplace_back(mesh.points, mesh.skin.triangles[index], origin);
  kept_.merge(centres_, region_, [](WorkRow, WorkRow centres) { return centres; });
  if (mesh.is_thick && sheets.empty()) return true;
  keep_sheets(mesh, sheets, origin);
  keep_thin_parts(triangles_, region_, kept_);
  std::span<const std::uint32_t> unlisted = sheets.triangles;
  const auto list_sheets = [&] {
    for (const std::uint32_t index : std::exchange(unlisted, {}))
      triangles_.push_back(placed_sheet(mesh, mesh.sheets.triangles[index], origin));
    return triangles();
  };
  if (!triangles_.empty() || !unlisted.empty()) mend_joints(list_sheets, centres_, region_, kept_);
  if (mesh.coloring) list_sheets();
  return true;
}

}  // namespace brickyard
