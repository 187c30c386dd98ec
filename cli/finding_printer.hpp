#pragma once

#include <span>

#include "bake/lint/costs.hpp"
#include "cli/frame/console.hpp"

namespace brickyard::cli {

[[nodiscard]] std::string_view name_of(Severity severity);

[[nodiscard]] JsonObject finding_json(const Finding& finding);
/// By the key of each budget.
[[nodiscard]] JsonObject costs_json(std::span<const Cost> costs);
/// An amount of what a cost counts, such as "1.20 MB".
[[nodiscard]] std::string format_cost(const Cost& cost, std::uint64_t amount);

/// "warning: file:line:column: message [rule]". `file` is the level or asset.
[[nodiscard]] std::string finding_line(std::string_view file, const Finding& finding);
/// Those of the first `most` findings of each rule, and how many more there are.
[[nodiscard]] std::vector<std::string> finding_lines(std::string_view file, std::span<const Finding> findings,
                                                     std::size_t most);
/// Tells the first few of each rule.
void tell_findings(Console& console, std::string_view file, std::span<const Finding> findings);

}  // namespace brickyard::cli
