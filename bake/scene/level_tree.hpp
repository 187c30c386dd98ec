#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "bake/scene/finding.hpp"
#include "bake/scene/shapes.hpp"
#include "bake/scene/sources.hpp"
#include "formats/io/result.hpp"
#include "formats/level/level.hpp"
#include "formats/level/outline.hpp"

namespace brickyard {

/// An object of a level file, with what it stands for.
struct TreeObject : OutlineEntry {
  std::string label;
  ShapeParts parts;
  std::size_t source = 0;    ///< In LevelTree::levels for a prefab or a dungeon, in LevelTree::assets for an asset.
  bool is_left_out = false;  ///< Its source cannot be read.
  std::shared_ptr<const HeightMap> height_map;  ///< A terrain's.
  std::vector<std::size_t> scattered;           ///< The index in LevelTree::levels of each of a terrain's prefabs.
};

struct LevelFile {
  std::filesystem::path path;
  std::shared_ptr<const Level> level;
  std::vector<TreeObject> objects;  ///< The outline of `level`, which they point into.

  /// The start of a message about a file that the level names: "file:line:column: subject".
  [[nodiscard]] std::string place_of(const FileReference& reference, std::string_view subject) const;
  /// The existing file that the level names. The error starts with `place_of`.
  [[nodiscard]] Result<std::filesystem::path> find(const FileReference& reference, std::string_view subject) const;
};

struct AssetFile {
  std::filesystem::path path;
  std::string label;  ///< Of the first object that uses it.
  std::string place;  ///< Where that object names it, to start a message.
};

/// A level and all that it reaches through prefabs, each file once however often it is used.
struct LevelTree {
  static constexpr int nesting_limit = 32;
  /// Of objects with prefabs unfolded, where a shape of several parts counts as that many.
  static constexpr std::size_t objects_limit = 2'000'000;
  /// Of all placements together, since each triangle is in memory for the whole bake.
  static constexpr std::uint64_t triangles_limit = 400'000'000;

  std::deque<LevelFile> levels;  ///< The root is first.
  std::vector<AssetFile> assets;
  std::vector<std::filesystem::path> height_maps;
  std::vector<Finding> lost;  ///< The sources that were left out.
};

/// Refuses a level whose shapes and assets have at least so many triangles, if that is past the limit.
[[nodiscard]] Result<> check_triangle_count(std::uint64_t triangles, const std::filesystem::path& level);

/// Reads the prefabs of a checked level and finds its assets. Cycles and limits are refused before anything unfolds.
/// `outline` is the level's, or a part of that.
[[nodiscard]] Result<std::unique_ptr<const LevelTree>> grow_tree(std::shared_ptr<const Level> root,
                                                                 const std::filesystem::path& path,
                                                                 std::span<const OutlineEntry> outline,
                                                                 ShapeMaker& shapes, Sources& sources);

}  // namespace brickyard
