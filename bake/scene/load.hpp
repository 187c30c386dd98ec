#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "bake/scene/scene.hpp"
#include "bake/scene/shapes.hpp"
#include "bake/scene/sources.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

struct Level;
struct OutlineEntry;

/// What the command line may set in place of the level's own values.
struct SceneOptions {
  std::optional<double> voxel_size;  ///< Metres.
  std::optional<double> ground;      ///< Metres.
  std::optional<Fill> fill;          ///< For every asset.
  Units units = Units::automatic;    ///< For every mesh, unless it is automatic; so is `up`.
  UpAxis up = UpAxis::automatic;

  [[nodiscard]] AssetObject applied_to(AssetObject asset) const;
};

/// Reads a level file, or an asset alone, which keeps its coordinates and stands on its lowest layer.
[[nodiscard]] Result<Scene> load_scene(const std::filesystem::path& path, const SceneOptions& options = {});

/// The same, with files that several scenes share.
[[nodiscard]] Result<Scene> load_scene(const std::filesystem::path& path, const SceneOptions& options,
                                       Sources& sources);

/// Unfolds a level that is in memory. `path` is where it is or would be saved: its sources are found from there.
[[nodiscard]] Result<Scene> load_scene(const Level& level, const std::filesystem::path& path,
                                       const SceneOptions& options = {});

/// Refuses to let a package be written over one of the files that its scene was read from.
[[nodiscard]] Result<> check_output(const Scene& scene, const std::filesystem::path& package);

/// Unfolds a level again and again as it is edited. What has not changed keeps its mesh, and no file is read twice. An
/// object whose file cannot be read is left out, with the finding `missing-source`; a lost include has that too.
class SceneLoader {
 public:
  /// The level is one that `level_from` would accept.
  [[nodiscard]] Result<Scene> load(const std::shared_ptr<const Level>& level, const std::filesystem::path& path);
  /// Unfolds some of its objects as if it had no others. Groups, parents and the scene's entries count among `entries`.
  [[nodiscard]] Result<Scene> load_part(const std::shared_ptr<const Level>& level, const std::filesystem::path& path,
                                        std::span<const OutlineEntry> entries);
  [[nodiscard]] Sources& sources() { return sources_; }

 private:
  Sources sources_{Sources::Faults::forgive};
  std::optional<ShapeMaker> shapes_;
};

}  // namespace brickyard
