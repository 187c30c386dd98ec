#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace brickyard::test {

/// The frozen files of all formats whose names end so. There is at least one.
[[nodiscard]] std::vector<std::filesystem::path> golden_files(std::string_view ending);

/// Checks a text against the file's listing, which has ".txt" added to its name. A file with none is its own listing.
void check_listing(const std::filesystem::path& file, const std::string& found);

}  // namespace brickyard::test
