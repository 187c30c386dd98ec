#pragma once

#include <filesystem>

#include "bake/compose/bake.hpp"
#include "formats/level/level.hpp"

namespace brickyard::editor {

/// Writes what `brickyard bake` would write for the level if it were saved at `path`. As there, a finding of severity
/// `error` leaves an earlier package as it was; here it is also the result's error.
[[nodiscard]] Result<BakeReport> bake_package(const Level& level, const std::filesystem::path& path,
                                              const std::filesystem::path& package, const BakeProgress& progress = {});

}  // namespace brickyard::editor
