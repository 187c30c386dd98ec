#pragma once

#include "cli/review/checked_level.hpp"

namespace brickyard::cli {

inline constexpr std::string_view sarif_start = R"({"version": "2.1.0", "runs")";

/// SARIF 2.1.0, from which code hosts mark the lines of a change.
[[nodiscard]] std::string sarif_json(std::span<const CheckedLevel> levels);

}  // namespace brickyard::cli
