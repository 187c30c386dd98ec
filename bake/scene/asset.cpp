#include "bake/scene/asset.hpp"

#include <algorithm>

namespace brickyard {

Asset::Asset(ImportedMesh imported)
    : mesh_(std::make_shared<const Mesh>(std::move(imported.mesh))),
      missing_textures_(std::move(imported.missing_textures)),
      files_read_(std::move(imported.files_read)) {}

std::shared_ptr<const Mesh> Asset::part(const std::vector<std::string>& surfaces) {
  const auto [known, is_new] = parts_.try_emplace(surfaces);
  if (!is_new) return known->second;
  std::vector<bool> wanted;
  for (const Surface& surface : mesh_->surfaces) wanted.push_back(std::ranges::count(surfaces, surface.name) != 0);
  Mesh part = *mesh_;
  std::erase_if(part.triangles, [&](const MeshTriangle& triangle) { return !wanted[triangle.surface]; });
  if (!part.triangles.empty()) known->second = std::make_shared<const Mesh>(std::move(part));
  return known->second;
}

}  // namespace brickyard
