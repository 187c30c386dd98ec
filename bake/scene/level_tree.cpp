#include "bake/scene/level_tree.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include <fmt/core.h>

#include "bake/generate/dungeon/dungeon.hpp"
#include "bake/scene/path_tally.hpp"
#include "bake/scene/style_placer.hpp"
#include "formats/io/paths.hpp"
#include "formats/json/literals.hpp"

namespace brickyard {
namespace {

namespace fs = std::filesystem;

/// What a level amounts to with its prefabs unfolded.
struct Extent {
  std::size_t objects = 0;
  std::uint64_t path_triangles = 0;  ///< Of its strokes and ducts.
  std::size_t nesting = 0;           ///< How many prefabs deep it goes.
  std::vector<std::size_t> made{0};  ///< What its first N objects amount to, styles aside.
};

std::string subject_of(const TreeObject& it) {
  const bool numbered = it.object->name.empty() && it.object->id.empty();
  return numbered ? it.label : fmt::format("{} {}", it.object->type(), quote_briefly(it.label));
}

/// Dungeons are planned before their objects can be counted.
Result<> check_dungeon_cells(std::span<const OutlineEntry> outline, const fs::path& path) {
  constexpr std::int64_t all_cells_limit = 32'768;
  std::int64_t cells = 0;
  for (const OutlineEntry& entry : outline) {
    if (const auto* dungeon = std::get_if<DungeonObject>(&entry.object->details)) {
      const DungeonGrid grid(*dungeon);
      cells += std::int64_t{grid.cells.x} * grid.cells.y * grid.floors;
    }
  }
  if (cells <= all_cells_limit) return {};
  return bad_input(fmt::format("{}: its dungeons have {} cells in all, past the limit of {}", path.string(), cells,
                               all_cells_limit));
}

/// Nothing for any but a stroke or a duct.
std::optional<ShapeTally> path_tally(const ObjectDetails& details, double voxel_size) {
  if (const auto* stroke = std::get_if<StrokeObject>(&details)) return tally_of(*stroke, voxel_size);
  if (const auto* duct = std::get_if<DuctObject>(&details)) return tally_of(*duct, voxel_size);
  return std::nullopt;
}

class TreeGrower {
 public:
  TreeGrower(LevelTree& tree, ShapeMaker& shapes, Sources& sources) : tree_(tree), shapes_(shapes), sources_(sources) {}

  /// Returns the level's index.
  Result<std::size_t> add_level(std::shared_ptr<const Level> level, const fs::path& path,
                                std::span<const OutlineEntry> outline) {
    const std::size_t index = tree_.levels.size();
    tree_.levels.emplace_back(LevelFile{path, std::move(level)}).objects.reserve(outline.size());
    levels_.emplace(identity_of(path), index);
    extents_.emplace_back();
    open_.push_back(index);
    found_.emplace_back();
    BY_CHECK(check_dungeon_cells(outline, path));
    for (const OutlineEntry& entry : outline) BY_CHECK(add_object(index, entry));
    found_.pop_back();
    open_.pop_back();
    return index;
  }

  /// Once the whole tree is counted.
  void make_paths() {
    for (const auto& [level, index] : paths_) {
      std::vector<TreeObject>& objects = tree_.levels[level].objects;
      objects[index].parts = shapes_.parts_of(objects[index].object->details);
    }
  }

 private:
  Result<std::size_t> add_level(const std::shared_ptr<const Level>& level, const fs::path& path) {
    return add_level(level, path, *outline_of(*level));
  }

  Result<> add_object(std::size_t level, const OutlineEntry& entry) {
    LevelFile& file = tree_.levels[level];
    const ObjectDetails& details = entry.object->details;
    TreeObject object{entry, entry.object->label(file.objects.size() + 1)};
    const std::optional<ShapeTally> tally = path_tally(details, shapes_.voxel_size());
    if (!tally) object.parts = shapes_.parts_of(details);
    const std::size_t before = extents_[level].objects;
    extents_[level].objects += tally ? tally->parts : std::max<std::size_t>(object.parts.size(), 1);
    extents_[level].path_triangles += tally ? tally->triangles : 0;
    if (const auto* asset = std::get_if<AssetObject>(&details)) {
      BY_CHECK(find_source(file, object, asset->source));
    } else if (const auto* prefab = std::get_if<PrefabObject>(&details)) {
      BY_CHECK(find_source(file, object, prefab->source));
      if (!object.is_left_out) count_uses(level, object.source, 1);
    } else if (const auto* terrain = std::get_if<TerrainObject>(&details)) {
      BY_CHECK(find_terrain_files(level, object, *terrain));
    } else if (const auto* keys = std::get_if<DungeonObject>(&details)) {
      BY_TRY(object.source, add_dungeon(file, object, *keys));
      count_uses(level, object.source, 1);
    }
    Extent& extent = extents_[level];
    const auto* style = std::get_if<StyleObject>(&details);
    if (style && style->size == glm::dvec3(0)) {  // It takes the shape of all that it covers.
      const auto [first, end] = covered_by(entry, file.objects);
      extent.objects += extent.made[end] - extent.made[first];
    }
    extent.made.push_back(extent.made.back() + (style ? 0 : extent.objects - before));
    if (extent.objects > LevelTree::objects_limit) {
      return bad_input(fmt::format("{}: {}: with its prefabs unfolded, the level is past the limit of {} objects",
                                   file.path.string(), subject_of(object), LevelTree::objects_limit));
    }
    BY_CHECK(check_triangle_count(extent.path_triangles, file.path));
    if (tally) paths_.emplace_back(level, file.objects.size());
    file.objects.push_back(std::move(object));
    return {};
  }

  void count_uses(std::size_t level, std::size_t prefab, std::size_t uses) {
    extents_[level].objects += uses * std::max<std::size_t>(extents_[prefab].objects, 1);
    extents_[level].path_triangles += extents_[prefab].path_triangles;  // Once, since a terrain may fill few places.
    extents_[level].nesting = std::max(extents_[level].nesting, extents_[prefab].nesting + 1);
  }

  Result<> find_terrain_files(std::size_t level, TreeObject& object, const TerrainObject& terrain) {
    const LevelFile& file = tree_.levels[level];
    if (terrain.height_map)
      BY_CHECK(or_leave_out(object, [&] { return read_heights(file, object, *terrain.height_map); }));
    for (const TerrainPrefab& prefab : terrain.prefabs) {
      BY_CHECK(find_source(file, object, prefab.source));
      if (object.is_left_out) break;
      object.scattered.push_back(object.source);
      const glm::dvec2 sites = prefab.sites(terrain.size);
      count_uses(level, object.source, static_cast<std::size_t>(sites.x * sites.y));
    }
    return {};
  }

  Result<> read_heights(const LevelFile& file, TreeObject& object, const FileReference& source) {
    BY_TRY(const fs::path path, file.find(source, subject_of(object)));
    const Result<std::shared_ptr<const HeightMap>> heights = sources_.height_map(path);
    if (!heights) return fail(heights.error().in(file.place_of(source, subject_of(object))));
    object.height_map = *heights;
    tree_.height_maps.push_back(path);
    return {};
  }

  Result<> find_source(const LevelFile& file, TreeObject& object, const FileReference& source) {
    return or_leave_out(object, [&] {
      return source_index(file, object, source).map([&](std::size_t index) { object.source = index; });
    });
  }

  /// Only the root's objects are left out, so a prefab that lacks a file is left out whole.
  Result<> or_leave_out(TreeObject& object, const std::function<Result<>()>& read) {
    const std::size_t depth = open_.size(), levels = tree_.levels.size();
    Result<> outcome = read();
    if (outcome || depth > 1 || !sources_.forgiving()) return outcome;
    open_.resize(depth);
    found_.resize(depth);
    std::erase_if(levels_, [&](const auto& known) { return known.second >= levels; });
    std::erase_if(paths_, [&](const auto& path) { return path.first >= levels; });
    object.is_left_out = true;
    tree_.lost.push_back(lost_source(outcome.error(), object.label));
    return {};
  }

  Result<std::size_t> source_index(const LevelFile& file, const TreeObject& object, const FileReference& source) {
    const SourceKey key(object.object->type(), source.path);
    if (const auto known = found_.back().find(key); known != found_.back().end()) return known->second;
    BY_TRY(const fs::path path, file.find(source, subject_of(object)));
    const std::string place = file.place_of(source, subject_of(object));
    if (object.object->is<AssetObject>()) return found_.back()[key] = add_asset({path, object.label, place});
    BY_TRY(const std::size_t prefab, add_prefab(path, place));
    return found_.back()[key] = prefab;
  }

  std::size_t add_asset(AssetFile asset) {
    const auto [entry, added] = assets_.try_emplace(identity_of(asset.path), tree_.assets.size());
    if (added) tree_.assets.push_back(std::move(asset));
    return entry->second;
  }

  Result<std::size_t> add_prefab(const fs::path& path, const std::string& place) {
    const auto known = levels_.find(identity_of(path));
    const bool is_known = known != levels_.end();
    if (is_known && std::ranges::count(open_, known->second) != 0) {
      return bad_input(fmt::format("{}: prefabs make a cycle: {}", place, cycle_from(known->second)));
    }
    if (open_.size() + (is_known ? extents_[known->second].nesting : 0) > LevelTree::nesting_limit) {
      return bad_input(fmt::format("{}: prefabs nest past the limit of {} deep", place, LevelTree::nesting_limit));
    }
    if (is_known) return known->second;
    Result<std::shared_ptr<const Level>> level = sources_.level(path);
    if (!level) return fail(level.error().in(place));
    return add_level(*level, path);
  }

  /// What it expands to is a level of its own, in the file of its object.
  Result<std::size_t> add_dungeon(const LevelFile& file, const TreeObject& object, const DungeonObject& keys) {
    Result<Level> level = expand_dungeon(keys, object.label, shapes_.voxel_size());
    if (!level) return fail(level.error().in(file.place_of({.place = object.object->read_at}, subject_of(object))));
    return add_level(std::make_shared<const Level>(*std::move(level)), file.path);
  }

  [[nodiscard]] std::string cycle_from(std::size_t level) const {
    std::string names;
    for (auto open = std::ranges::find(open_, level); open != open_.end(); ++open) {
      names += tree_.levels[*open].path.filename().string() + " > ";
    }
    return names + tree_.levels[level].path.filename().string();
  }

  using SourceKey = std::pair<std::string_view, std::string_view>;  // An object's type, and its source as typed.

  LevelTree& tree_;
  ShapeMaker& shapes_;
  Sources& sources_;
  std::map<fs::path, std::size_t> levels_, assets_;
  std::vector<Extent> extents_;
  std::vector<std::pair<std::size_t, std::size_t>> paths_;  // The level and index of each that has no parts yet.
  std::vector<std::size_t> open_;                           // The levels being read, from the root in.
  std::vector<std::map<SourceKey, std::size_t>> found_;     // For each of those; it spares the disk a search an object.
};

}  // namespace

std::string LevelFile::place_of(const FileReference& reference, std::string_view subject) const {
  return fmt::format("{}: {}", reference.place.in(path.string()), subject);
}

Result<fs::path> LevelFile::find(const FileReference& reference, std::string_view subject) const {
  if (auto found = find_path(path.parent_path(), reference.path)) return *std::move(found);
  return bad_input(fmt::format("{}: there is no file {}", place_of(reference, subject),
                               quote_briefly((path.parent_path() / reference.path).string())));
}

Result<> check_triangle_count(std::uint64_t triangles, const fs::path& level) {
  if (triangles <= LevelTree::triangles_limit) return {};
  return bad_input(fmt::format("{}: its shapes and assets are past the limit of {} million triangles in all",
                               level.string(), LevelTree::triangles_limit / 1'000'000));
}

Result<std::unique_ptr<const LevelTree>> grow_tree(std::shared_ptr<const Level> root, const fs::path& path,
                                                   std::span<const OutlineEntry> outline, ShapeMaker& shapes,
                                                   Sources& sources) {
  auto tree = std::make_unique<LevelTree>();
  TreeGrower grower(*tree, shapes, sources);
  BY_CHECK(grower.add_level(std::move(root), path, outline));
  grower.make_paths();
  return tree;
}

}  // namespace brickyard
