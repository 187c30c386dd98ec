#include "bake/scene/asset.hpp"

#include <algorithm>

#include "bake/import/mesh_builder.hpp"
#include "bake/scene/voxel_slots.hpp"

namespace brickyard {
namespace {

glm::dvec3 size_of(const Mesh& mesh) {
  glm::vec3 low = mesh.positions.front(), high = low;
  for (const glm::vec3& position : mesh.positions) {
    low = glm::min(low, position);
    high = glm::max(high, position);
  }
  return glm::dvec3(high) - glm::dvec3(low);
}

}  // namespace

Asset::Asset(ImportedMesh imported)
    : mesh_(std::make_shared<const Mesh>(std::move(imported.mesh))),
      missing_textures_(std::move(imported.missing_textures)),
      unread_geometry_(std::move(imported.unread_geometry)),
      files_read_(std::move(imported.files_read)),
      size_(size_of(*mesh_)) {}

Result<Asset> Asset::read_voxels(const std::filesystem::path& path) {
  BY_TRY(VoxelImport imported, import_voxels(path));
  VoxelFile* file = std::get_if<VoxelFile>(&imported);
  Asset asset({.mesh = file ? box_around(*file) : std::get<Mesh>(std::move(imported)), .files_read = {path}});
  if (file) asset.voxels_ = std::move(*file);
  return asset;
}

std::shared_ptr<const VoxelModel> Asset::cells_without(const std::vector<bool>& slots) {
  if (std::ranges::count(slots, true) == 0) return voxels_->model;
  const auto [known, is_new] = cell_parts_.try_emplace(slots);
  if (is_new) known->second = std::make_shared<const VoxelModel>(without_slots(*voxels_->model, slots));
  return known->second->cells == 0 ? nullptr : known->second;
}

std::shared_ptr<const Mesh> Asset::mesh_in_metres(double voxel_size) const {
  if (!voxels_) return mesh_;
  const auto box = std::make_shared<Mesh>(*mesh_);
  for (glm::vec3& corner : box->positions) corner = voxels_->transform(voxel_size) * glm::dvec4(corner, 1);
  return box;
}

std::shared_ptr<const Mesh> Asset::without(const std::vector<bool>& surfaces) {
  if (std::ranges::count(surfaces, true) == 0) return mesh_;
  const auto [known, is_new] = parts_.try_emplace(surfaces);
  if (!is_new) return known->second;
  Mesh part = *mesh_;
  std::erase_if(part.triangles, [&](const MeshTriangle& triangle) { return surfaces[triangle.surface]; });
  drop_unused_vertices(part);
  if (!part.triangles.empty()) known->second = std::make_shared<const Mesh>(std::move(part));
  return known->second;
}

}  // namespace brickyard
