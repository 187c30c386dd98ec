#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "formats/io/result.hpp"

namespace brickyard {

/// A level to start from. Its files are those of `samples/`, which are part of the program.
struct LevelTemplate {
  std::string_view name, summary;
  std::string_view level;                    ///< A path in `samples/`.
  std::vector<std::string_view> companions;  ///< The same, of the files that it needs. All go beside it.
};

/// The first is the default.
[[nodiscard]] std::span<const LevelTemplate> level_templates();

/// Writes a template's level at `path`, with its folder, and returns all its files with the level first. A file that is
/// there already and differs is refused before any is written, unless `replace`.
[[nodiscard]] Result<std::vector<std::filesystem::path>> write_template(const LevelTemplate& chosen,
                                                                        const std::filesystem::path& path,
                                                                        bool replace);

}  // namespace brickyard
