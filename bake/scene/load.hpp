#pragma once

#include <filesystem>
#include <optional>

#include "bake/scene/scene.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

struct Level;

/// What the command line may set in place of the level's own values.
struct SceneOptions {
  std::optional<double> voxel_size;  ///< Metres.
  std::optional<double> ground;      ///< Metres.
  std::optional<Fill> fill;          ///< For every asset.
};

/// Reads a level file, or an asset alone, which keeps its coordinates and stands on its lowest layer.
[[nodiscard]] Result<Scene> load_scene(const std::filesystem::path& path, const SceneOptions& options = {});

/// Unfolds a level that is in memory. `path` is where it is or would be saved: its sources are found from there.
[[nodiscard]] Result<Scene> load_scene(const Level& level, const std::filesystem::path& path,
                                       const SceneOptions& options = {});

}  // namespace brickyard
