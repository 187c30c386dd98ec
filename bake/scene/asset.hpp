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
  /// The triangles whose surfaces have these names, or null if there are none. It is the same mesh each time.
  [[nodiscard]] std::shared_ptr<const Mesh> part(const std::vector<std::string>& surfaces);
  [[nodiscard]] const std::vector<std::string>& missing_textures() const { return missing_textures_; }
  [[nodiscard]] const std::vector<std::filesystem::path>& files_read() const { return files_read_; }

 private:
  std::shared_ptr<const Mesh> mesh_;
  std::vector<std::string> missing_textures_;
  std::vector<std::filesystem::path> files_read_;
  std::map<std::vector<std::string>, std::shared_ptr<const Mesh>> parts_;
};

}  // namespace brickyard
