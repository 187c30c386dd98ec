#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "bake/import/import.hpp"
#include "bake/volume/voxel_import.hpp"

namespace brickyard {

/// An imported file, which any number of objects place.
class Asset {
 public:
  explicit Asset(ImportedMesh imported);
  [[nodiscard]] static Result<Asset> read_voxels(const std::filesystem::path& path);

  /// Nothing for a mesh. A voxel file has its box as its mesh, in cells.
  [[nodiscard]] const std::optional<VoxelFile>& voxels() const { return voxels_; }
  /// Its model without the marked slots, or null if no cell is left. It is the same each time.
  [[nodiscard]] std::shared_ptr<const VoxelModel> cells_without(const std::vector<bool>& slots);
  [[nodiscard]] std::shared_ptr<const Mesh> mesh_in_metres(double voxel_size) const;
  [[nodiscard]] const std::shared_ptr<const Mesh>& mesh() const { return mesh_; }
  /// The mesh without the triangles of the marked surfaces, or null if none are left. It is the same each time.
  [[nodiscard]] std::shared_ptr<const Mesh> without(const std::vector<bool>& surfaces);
  /// Of the mesh's bounds.
  [[nodiscard]] glm::dvec3 size() const { return size_; }
  [[nodiscard]] const std::vector<std::string>& missing_textures() const { return missing_textures_; }
  [[nodiscard]] const std::vector<std::string>& unread_geometry() const { return unread_geometry_; }
  [[nodiscard]] const std::vector<std::filesystem::path>& files_read() const { return files_read_; }

 private:
  std::shared_ptr<const Mesh> mesh_;
  std::vector<std::string> missing_textures_, unread_geometry_;
  std::vector<std::filesystem::path> files_read_;
  glm::dvec3 size_;
  std::map<std::vector<bool>, std::shared_ptr<const Mesh>> parts_;
  std::optional<VoxelFile> voxels_;
  std::map<std::vector<bool>, std::shared_ptr<const VoxelModel>> cell_parts_;
};

/// Whether the extension, in any letter case, is that of a mesh or a voxel file.
[[nodiscard]] inline bool is_asset_file(const std::filesystem::path& path) {
  return is_mesh_file(path) || is_voxel_file(path);
}

}  // namespace brickyard
