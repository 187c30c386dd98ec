#include "bake/scene/asset.hpp"

#include <algorithm>

#include "bake/import/mesh_builder.hpp"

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
