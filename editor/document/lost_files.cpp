#include "editor/document/lost_files.hpp"

#include "editor/document/outline.hpp"
#include "formats/json/literals.hpp"

namespace brickyard::editor {

std::vector<NamedFile> files_named_by(const Level& level) {
  std::vector<NamedFile> files;
  for_each_object(level.objects, [&](const LevelObject& object) {
    const auto add = [&](const FileReference& file, SourceKind kind) {
      files.push_back({file.path, kind, title_of(object)});
    };
    if (const auto* asset = std::get_if<AssetObject>(&object.details)) add(asset->source, SourceKind::asset);
    if (const auto* prefab = std::get_if<PrefabObject>(&object.details)) add(prefab->source, SourceKind::json);
    if (const auto* terrain = std::get_if<TerrainObject>(&object.details)) {
      if (terrain->height_map) add(*terrain->height_map, SourceKind::image);
      for (const TerrainPrefab& prefab : terrain->prefabs) add(prefab.source, SourceKind::json);
    }
  });
  for (const MaterialFile& included : level.includes) files.push_back({included.source.path, SourceKind::json});
  for (const FileReference& stamp : level.crack_stamps) files.push_back({stamp.path});
  for (MaterialDefinition material : level.materials)
    material.for_each_file([&](const FileReference& texture) { files.push_back({texture.path}); });
  return files;
}

const NamedFile* file_to_relink(const Finding& finding, std::span<const NamedFile> files,
                                const std::filesystem::path& folder) {
  if (!finding.rule.starts_with("missing-")) return nullptr;
  const NamedFile* unreadable = nullptr;
  for (const NamedFile& file : files) {
    if (!file.object.empty() && file.object != finding.object) continue;
    // A message quotes a file only if it is not there.
    if (finding.message.ends_with(quote_briefly((folder / file.path).string()))) return &file;
    if (!unreadable && !file.object.empty() && finding.rule == "missing-source") unreadable = &file;
  }
  return unreadable;
}

}  // namespace brickyard::editor
