#include "bake/scene/load.hpp"

#include <set>

#include <tbb/parallel_for.h>

#include "bake/import/import.hpp"
#include "bake/scene/unfold.hpp"
#include "formats/io/text.hpp"
#include "formats/level/keys.hpp"
#include "formats/level/read.hpp"
#include "formats/level/write.hpp"

namespace brickyard {
namespace {

namespace fs = std::filesystem;

using Meshes = std::vector<std::shared_ptr<const Mesh>>;

Result<> check_option(std::string_view name, std::optional<double> value, const KeyRule& rule, const fs::path& path) {
  const std::optional<std::string> objection = value ? rule.range.objection(*value) : std::nullopt;
  if (objection) return bad_input(path.string() + ": " + std::string(name) + ' ' + *objection);
  return {};
}

/// Imports side by side, but reports in the level's order.
Result<Meshes> import_assets(const std::vector<AssetFile>& assets, Scene& scene) {
  std::vector<Result<ImportedMesh>> imports(assets.size());
  tbb::parallel_for(std::size_t{0}, assets.size(), [&](std::size_t i) { imports[i] = import_mesh(assets[i].path); });
  Meshes meshes;
  for (std::size_t i = 0; i < assets.size(); ++i) {
    Result<ImportedMesh>& imported = imports[i];
    if (!imported) return fail(assets[i].place.empty() ? imported.error() : imported.error().in(assets[i].place));
    for (const std::string& message : imported->missing_textures) {
      scene.findings.push_back({.rule = "missing-texture", .message = message, .object = assets[i].label});
    }
    scene.files_read.insert(scene.files_read.end(), imported->files_read.begin(), imported->files_read.end());
    meshes.push_back(std::make_shared<const Mesh>(std::move(imported->mesh)));
  }
  return meshes;
}

void drop_repeats(std::vector<fs::path>& paths) {
  std::set<fs::path> seen;
  std::erase_if(paths, [&](const fs::path& path) { return !seen.insert(identity_of(path)).second; });
}

/// A scene with the level's settings, or the options' in their place, and nothing in it.
Result<Scene> empty_scene(const Level& level, const fs::path& path, const SceneOptions& options) {
  BY_CHECK(check_option("the voxel size", options.voxel_size, key_rules::voxel_size, path));
  BY_CHECK(check_option("the ground", options.ground, key_rules::coordinate, path));
  return Scene{.file = path.string(),
               .catalog = {.voxel_size = options.voxel_size.value_or(level.voxel_size)},
               .ground = options.ground ? options.ground : level.ground,
               .budgets = level.budgets};
}

Result<Scene> load_asset(const fs::path& path, const SceneOptions& options) {
  BY_TRY(Scene scene, empty_scene({.ground = std::nullopt}, path, options));
  scene.ground_at_lowest = !options.ground;
  scene.catalog.materials = MaterialTable(built_in_materials());
  const std::string label = path.filename().string();
  BY_TRY(const Meshes meshes, import_assets({{path, label}}, scene));
  scene.placements.push_back({.object = label,
                              .file = scene.file,
                              .mesh = meshes.front(),
                              .material = *scene.catalog.materials.find(default_material),
                              .fill = options.fill.value_or(Fill::automatic)});
  return scene;
}

Result<Scene> load_checked_level(Level level, const fs::path& path, const SceneOptions& options) {
  BY_TRY(Scene scene, empty_scene(level, path, options));
  level.voxel_size = scene.catalog.voxel_size;
  BY_TRY(const std::unique_ptr<const LevelTree> tree, grow_tree(std::move(level), path));
  for (const LevelFile& file : tree->levels) scene.files_read.push_back(file.path);
  BY_TRY(const std::vector<MaterialNames> materials, gather_materials(*tree, scene));
  BY_TRY(const Meshes meshes, import_assets(tree->assets, scene));
  unfold({*tree, materials, meshes, options.fill}, scene);
  drop_repeats(scene.files_read);
  return scene;
}

}  // namespace

Result<Scene> load_scene(const fs::path& path, const SceneOptions& options) {
  if (is_mesh_file(path)) return load_asset(path, options);
  if (fold_case(path.extension().string()) != ".json") {
    return bad_input(path.string() + ": is neither a level (.level.json) nor a mesh file of a known kind");
  }
  BY_TRY(Level level, read_level(path));
  return load_checked_level(std::move(level), path, options);
}

Result<Scene> load_scene(const Level& level, const fs::path& path, const SceneOptions& options) {
  // Going through the text gives a level in memory the checks of a file, and messages with the lines that it will have.
  BY_TRY(Level checked, parse_level(bytes_of(level_text(level)), path.string()));
  return load_checked_level(std::move(checked), path, options);
}

}  // namespace brickyard
