#pragma once

#include <span>
#include <vector>

#include "bake/lint/costs.hpp"
#include "bake/lint/evidence.hpp"
#include "runtime/world/grid.hpp"

namespace brickyard {

/// What every rule finds but `budget` and `empty`, which are about the package. None is judged yet.
[[nodiscard]] Result<std::vector<Finding>> list_findings(const Evidence& evidence);

/// An error for each cost that is over its budget.
void add_budget_findings(std::span<const Cost> costs, const Scene& scene, std::vector<Finding>& findings);

/// Drops the findings that their objects or the level waive, and returns how many. Raises those that the level raises,
/// and sorts errors first and then by rule.
std::size_t judge(std::vector<Finding>& findings, const Checks& checks);

/// The judged findings of a level whose chunks are all in memory. Of the budgets, it checks only that for voxels.
[[nodiscard]] std::vector<Finding> quick_findings(const Plan& plan, std::span<ChunkEntry> entries, const Grid& grid,
                                                  const Totals& totals,
                                                  std::function<bool(std::size_t step)> has_effect);

}  // namespace brickyard
