#pragma once

#include <span>

#include "bake/scene/finding.hpp"
#include "cli/frame/console.hpp"

namespace brickyard::cli {

/// Every finding, for a script.
[[nodiscard]] JsonValue findings_json(std::span<const Finding> findings);

/// Tells the first few findings of each rule, and how many more there are. `file` is the level or asset.
void tell_findings(Console& console, std::string_view file, std::span<const Finding> findings);

}  // namespace brickyard::cli
