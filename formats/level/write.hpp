#pragma once

#include <filesystem>
#include <string>

#include "formats/io/result.hpp"
#include "formats/level/level.hpp"

namespace brickyard {

/// JSON that reads back as an equal level. Each object and material takes one line, with its keys in a fixed order and
/// its defaults left out, so an edit changes only the lines of what was edited.
[[nodiscard]] std::string level_text(const Level& level);

/// The level with the materials that it includes as its own, so that its text can be read with no other file.
[[nodiscard]] Level self_contained(Level level);

/// Replaces the file in one step. A level that could not be read again is refused, and the file stays as it was.
[[nodiscard]] Result<> write_level(const Level& level, const std::filesystem::path& path);

}  // namespace brickyard
