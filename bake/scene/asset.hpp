#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "bake/import/import.hpp"

namespace brickyard {

/// An imported file, which any number of objects place.
class Asset {
 public:
  explicit Asset(ImportedMesh imported);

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
};

}  // namespace brickyard
