#include "editor/document/references.hpp"

#include "formats/level/outline.hpp"

namespace brickyard::editor {

namespace fs = std::filesystem;

const FileReference* source_of(const LevelObject& object) {
  if (const auto* asset = std::get_if<AssetObject>(&object.details)) return &asset->source;
  const auto* prefab = std::get_if<PrefabObject>(&object.details);
  return prefab ? &prefab->source : nullptr;
}

void for_each_file(std::vector<LevelObject>& objects, const std::function<void(FileReference&)>& visit) {
  for_each_object(objects, [&](LevelObject& object) {
    if (auto* asset = std::get_if<AssetObject>(&object.details)) visit(asset->source);
    if (auto* prefab = std::get_if<PrefabObject>(&object.details)) visit(prefab->source);
    if (auto* terrain = std::get_if<TerrainObject>(&object.details)) terrain->for_each_file(visit);
  });
}

void for_each_file(Level& level, const std::function<void(FileReference&)>& visit) {
  for_each_file(level.objects, visit);
  for (FileReference& stamp : level.crack_stamps) visit(stamp);
  for (MaterialDefinition& material : level.materials) material.for_each_file(visit);
  for (MaterialFile& included : level.includes) {
    visit(included.source);
    for (MaterialDefinition& material : included.materials) material.for_each_file(visit);
  }
}

FileReference reference_to(const fs::path& file, const fs::path& folder) {
  const fs::path normal = file.lexically_normal();
  // The system takes ".." from where a linked folder really is.
  std::error_code error;
  const fs::path relative =
      folder.empty() ? normal : fs::relative(normal.parent_path(), folder, error) / normal.filename();
  return {(error ? normal : relative.lexically_normal()).generic_string()};
}

void rebase(FileReference& file, const fs::path& from, const fs::path& to) {
  if (from == to) return;
  std::error_code error;
  const fs::path folder = fs::weakly_canonical(from, error);
  file = reference_to((error ? from : folder) / file.path, to);
}

}  // namespace brickyard::editor
