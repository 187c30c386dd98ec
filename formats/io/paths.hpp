#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace brickyard {

/// The existing file that a typed path means, in any letter case and with either slash. A relative path starts at
/// `folder`. At each step an exact name wins, and then the first in byte order, so the answer never depends on the
/// order in which a folder lists its files.
[[nodiscard]] std::optional<std::filesystem::path> find_path(const std::filesystem::path& folder,
                                                             std::string_view as_typed);

/// In small letters, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);
/// Whether it ends with ".level.json", in any letter case.
[[nodiscard]] bool has_level_name(const std::filesystem::path& path);
/// A file's name without ".level.json", or without any other extension.
[[nodiscard]] std::string bare_name(const std::filesystem::path& path);

}  // namespace brickyard
