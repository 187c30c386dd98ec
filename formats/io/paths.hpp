#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace brickyard {

/// The existing file that a typed path means, in any letter case and with either slash. A relative path starts at
/// `folder`. At each step an exact name wins, and then the first in byte order, so the answer never depends on the
/// order in which a folder lists its files.
[[nodiscard]] std::optional<std::filesystem::path> find_path(const std::filesystem::path& folder,
                                                             std::string_view as_typed);

}  // namespace brickyard
