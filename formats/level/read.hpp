#pragma once

#include <filesystem>
#include <string>

#include "formats/io/bytes.hpp"
#include "formats/io/result.hpp"
#include "formats/json/document.hpp"
#include "formats/level/level.hpp"

namespace brickyard {

/// The level that a document describes, with the files that it includes, checked in all that needs no other: its
/// numbers are in range, its materials are known and spelled exactly, and `resolve_materials` and `outline_of` succeed.
[[nodiscard]] Result<Level> level_from(const JsonDocument& document);

/// The same, but an included file may be lost. The names that are unknown then become that file's, as a plain material
/// or a style with no rules, so the level can be mended and saved.
[[nodiscard]] Result<Level> level_with_stand_ins(const JsonDocument& document);

/// The materials and styles of a file for levels to include, if it needs no other.
[[nodiscard]] Result<MaterialFile> material_file_from(const JsonDocument& document);

/// `file` is what messages call it, and its included files are found from there.
[[nodiscard]] Result<Level> parse_level(ByteView bytes, std::string file);
[[nodiscard]] Result<Level> read_level(const std::filesystem::path& path);

}  // namespace brickyard
