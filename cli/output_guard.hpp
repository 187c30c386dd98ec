#pragma once

#include <filesystem>
#include <optional>

#include "formats/package/container.hpp"

// A slip such as `bake -o levels/*.level.json` must not cost anybody's work.

namespace brickyard::cli {

/// Refuses an output that is named as a level, a scenario or an asset is.
[[nodiscard]] Result<> check_output_name(const std::filesystem::path& path);
/// For a package, a save or a shard, or with no `kind` for a depfile. It also refuses to replace JSON, a file that may
/// belong to an asset, or another of those three.
[[nodiscard]] Result<> check_output_place(const std::filesystem::path& path, std::optional<FileKind> kind);

}  // namespace brickyard::cli
