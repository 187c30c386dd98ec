#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace brickyard::cli {

/// "1,234,567".
[[nodiscard]] std::string format_count(std::uint64_t count);
/// "1 voxel", "1,200 voxels". The noun takes a plain s.
[[nodiscard]] std::string format_count(std::uint64_t count, std::string_view noun);
/// "512 B", "12.3 kB", "4.56 MB".
[[nodiscard]] std::string format_bytes(std::uint64_t bytes);
/// "0.42 ms", "350 ms", "12.3 s", "2 min 5 s".
[[nodiscard]] std::string format_seconds(double seconds);
/// A length with no needless digits, and no unit: "0.15", "50".
[[nodiscard]] std::string format_length(double metres);
/// One line of a summary, with its label in a column: "  Voxels      1,200\n".
[[nodiscard]] std::string format_row(std::string_view label, std::string_view value);

}  // namespace brickyard::cli
