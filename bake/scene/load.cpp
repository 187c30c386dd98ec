#include "bake/scene/load.hpp"

#include <set>

#include <tbb/parallel_for.h>

#include "bake/scene/mesh_placer.hpp"
#include "bake/scene/unfold.hpp"
#include "formats/io/paths.hpp"
#include "formats/level/keys.hpp"
#include "formats/level/read.hpp"
#include "formats/level/write.hpp"

namespace brickyard {
namespace {

namespace fs = std::filesystem;

using Assets = std::vector<std::shared_ptr<Asset>>;

Result<> check_option(std::string_view name, std::optional<double> value, const KeyRule& rule, const fs::path& path) {
  const std::optional<std::string> objection = value ? rule.range.objection(*value) : std::nullopt;
  if (objection) return bad_input(path.string() + ": " + std::string(name) + ' ' + *objection);
  return {};
}

/// Imports side by side, but reports in the level's order.
Result<Assets> import_assets(const std::vector<AssetFile>& files, Sources& sources, Scene& scene) {
  std::vector<Result<std::shared_ptr<Asset>>> imports(files.size());
  tbb::parallel_for(std::size_t{0}, files.size(), [&](std::size_t i) { imports[i] = sources.asset(files[i].path); });
  Assets assets(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!imports[i]) {
      const Error error = files[i].place.empty() ? imports[i].error() : imports[i].error().in(files[i].place);
      if (!sources.forgiving()) return fail(error);
      scene.findings.push_back(lost_source(error, files[i].label));
      continue;
    }
    assets[i] = *imports[i];
    scene.files_read.insert(scene.files_read.end(), assets[i]->files_read().begin(), assets[i]->files_read().end());
  }
  return assets;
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
               .catalog = {.voxel_size = options.voxel_size.value_or(level.voxel_size), .weapons = level.weapons},
               .ground = options.ground ? options.ground : level.ground,
               .budgets = level.budgets,
               .budgets_at = level.budgets_at,
               .checks = level.checks};
}

Result<Scene> load_asset(const fs::path& path, const SceneOptions& options, Sources& sources) {
  BY_TRY(Scene scene, empty_scene({.ground = std::nullopt}, path, options));
  scene.ground_at_lowest = !options.ground;
  scene.catalog.materials = MaterialTable(built_in_materials());
  const std::string label = path.filename().string();
  BY_TRY(const Assets assets, import_assets({{path, label}}, sources, scene));
  const MaterialNames names = names_in(scene.catalog.materials);
  MeshPlacer(scene).place(*assets.front(), options.applied_to({}), names,
                          {.object = label, .file = scene.file, .material = names.find(default_material)->second},
                          false);
  return scene;
}

Result<Scene> unfold_level(const std::shared_ptr<const Level>& level, const fs::path& path,
                           std::span<const OutlineEntry> outline, const SceneOptions& options,
                           std::optional<ShapeMaker>& shapes, Sources& sources) {
  BY_TRY(Scene scene, empty_scene(*level, path, options));
  if (!shapes || shapes->voxel_size() != scene.catalog.voxel_size) shapes.emplace(scene.catalog.voxel_size);
  BY_TRY(const std::unique_ptr<const LevelTree> tree, grow_tree(level, path, outline, *shapes, sources));
  scene.findings = tree->lost;
  for (const LevelFile& file : tree->levels) scene.files_read.push_back(file.path);
  scene.files_read.insert(scene.files_read.end(), tree->height_maps.begin(), tree->height_maps.end());
  BY_TRY(const std::vector<LevelMaterials> materials, gather_materials(*tree, sources, scene));
  BY_TRY(const Assets assets, import_assets(tree->assets, sources, scene));
  BY_CHECK(unfold({*tree, materials, assets, options}, scene));
  drop_repeats(scene.files_read);
  return scene;
}

Result<Scene> load_checked_level(Level checked, const fs::path& path, const SceneOptions& options, Sources& sources) {
  const auto level = std::make_shared<const Level>(std::move(checked));
  std::optional<ShapeMaker> shapes;
  return unfold_level(level, path, *outline_of(*level), options, shapes, sources);
}

}  // namespace

AssetObject SceneOptions::applied_to(AssetObject asset) const {
  asset.fill = fill.value_or(asset.fill);
  if (units != Units::automatic) asset.units = units;
  if (up != UpAxis::automatic) asset.up = up;
  return asset;
}

Result<Scene> load_scene(const fs::path& path, const SceneOptions& options) {
  Sources sources;
  return load_scene(path, options, sources);
}

Result<Scene> load_scene(const fs::path& path, const SceneOptions& options, Sources& sources) {
  if (is_asset_file(path)) return load_asset(path, options, sources);
  if (extension_of(path) != ".json") {
    return bad_input(path.string() + ": is neither a level (.level.json) nor a mesh or voxel file of a known kind");
  }
  BY_TRY(Level level, read_level(path));
  return load_checked_level(std::move(level), path, options, sources);
}

Result<Scene> load_scene(const Level& level, const fs::path& path, const SceneOptions& options) {
  // Going through the text gives a level in memory the checks of a file, and messages with the lines that it will have.
  BY_TRY(Level checked, parse_level(bytes_of(level_text(level)), path.string()));
  Sources sources;
  return load_checked_level(std::move(checked), path, options, sources);
}

Result<> check_output(const Scene& scene, const fs::path& package) {
  for (const fs::path& read : scene.files_read) {
    if (std::error_code ignored; fs::equivalent(read, package, ignored)) {
      return bad_input(package.string() + ": this is one of the bake's own inputs; give the output another name");
    }
  }
  return {};
}

Result<Scene> SceneLoader::load(const std::shared_ptr<const Level>& level, const fs::path& path) {
  BY_TRY(Scene scene, load_part(level, path, *outline_of(*level)));
  for (const MaterialFile& included : level->includes) {
    if (const Result<fs::path> found = LevelFile{path}.find(included.source, "include"); !found)
      scene.findings.push_back(lost_source(found.error(), ""));
  }
  shapes_->forget_unused();
  sources_.forget_unused();
  return scene;
}

Result<Scene> SceneLoader::load_part(const std::shared_ptr<const Level>& level, const fs::path& path,
                                     std::span<const OutlineEntry> entries) {
  return unfold_level(level, path, entries, {}, shapes_, sources_);
}

}  // namespace brickyard
