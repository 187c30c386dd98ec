#pragma once

#include <string>
#include <vector>

#include "cli/review/checked_level.hpp"
#include "cli/review/snapshots.hpp"

namespace brickyard::cli {

/// All that the page shows of one level.
struct ReportedLevel {
  CheckedLevel checked;
  double view_distance = 0;  ///< Metres.
  std::vector<SectionSize> sections;
  Result<std::vector<Snapshot>> snapshots;
};

inline constexpr std::string_view report_page_start = "<!doctype html><!-- Brickyard -->";

/// One HTML page that needs no other file and runs no script.
[[nodiscard]] std::string report_page(std::span<const ReportedLevel> levels);

}  // namespace brickyard::cli
