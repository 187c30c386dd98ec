#pragma once

#include <filesystem>
#include <string>

#include "formats/io/result.hpp"

// A slip such as `bake -o levels/*.level.json` must not cost anybody's work.

namespace brickyard::cli {

/// Refuses an output that is named as a level, a scenario or an asset is.
[[nodiscard]] Result<> check_output_name(const std::filesystem::path& path);
/// For an output that is not JSON. It also refuses to replace a file that is.
[[nodiscard]] Result<> check_output_place(const std::filesystem::path& path);

/// Enough of a file to tell its kind. Empty if there is none.
[[nodiscard]] std::string start_of_file(const std::filesystem::path& path);

}  // namespace brickyard::cli
