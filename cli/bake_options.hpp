#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "bake/cache/shard.hpp"
#include "bake/scene/load.hpp"
#include "cli/frame/option.hpp"

namespace brickyard::cli {

/// Adds `--voxel-size` and the others that override a level's own values, after the options that are required.
[[nodiscard]] std::vector<Option> with_scene_options(std::vector<Option> options, SceneOptions& into);
/// `--shard I/N`.
[[nodiscard]] Option shard_option(std::optional<ShardPlace>& into);

/// For each input, its file in a folder: "house.bricks", or "house.2-of-4.shard". Two of one name are refused.
[[nodiscard]] Result<std::vector<std::filesystem::path>> outputs_in(const std::filesystem::path& folder,
                                                                    std::span<const std::filesystem::path> inputs,
                                                                    std::optional<ShardPlace> shard);

}  // namespace brickyard::cli
