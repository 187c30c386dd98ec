#include "bake/lint/findings.hpp"

#include <fmt/core.h>

#include "bake/lint/fittings.hpp"
#include "bake/lint/object_findings.hpp"
#include "bake/lint/voxel_findings.hpp"
#include "bake/lint/wording.hpp"

namespace brickyard {
namespace {

std::string spending_of(const Cost& cost, const Scene& scene) {
  const std::string spent = with_commas(cost.spent), at = cost.at ? in_metres(*cost.at, scene) : "";
  if (cost.key == "package_bytes") return fmt::format("the package has {} bytes", spent);
  if (cost.key == "voxels") return fmt::format("the level has {} voxels", spent);
  if (cost.key == "chunk_quads") return fmt::format("the chunk around {} takes {} quads to draw", at, spent);
  return fmt::format("the voxels within {:g} m of {} take {} bytes of memory", scene.budgets.view_distance, at, spent);
}

std::string_view remedy_for(const Cost& cost) {
  if (cost.key == "voxels") return "Hollow out what is solid, or use larger voxels";
  if (cost.key == "package_bytes") return "Give assets fewer \"colors\", or use smaller textures or larger voxels";
  return "Give the assets there fewer \"colors\", line them up with the axes, or spread them out";
}

}  // namespace

Result<std::vector<Finding>> list_findings(const Evidence& evidence) {
  std::vector<Finding> findings;
  add_object_findings(evidence, findings);
  BY_CHECK(add_voxel_findings(evidence, findings));
  BY_CHECK(add_lost_fittings(evidence, findings));
  return findings;
}

void add_budget_findings(std::span<const Cost> costs, const Scene& scene, std::vector<Finding>& findings) {
  for (const Cost& cost : costs) {
    if (!cost.over()) continue;
    findings.push_back({.rule = "budget",
                        .severity = Severity::error,
                        .message = fmt::format("{}, and the budget {} is {}. {}", spending_of(cost, scene), cost.key,
                                               with_commas(*cost.budget), remedy_for(cost)),
                        .at = cost.at,
                        .place = scene.budgets_at});
  }
}

std::size_t judge(std::vector<Finding>& findings, const Checks& checks) {
  const RuleSet waived = RuleSet().with(checks.waive), raised = RuleSet().with(checks.raise);
  const std::size_t dropped = std::erase_if(
      findings, [&](const Finding& finding) { return finding.is_waived || waived.contains(finding.rule); });
  for (Finding& finding : findings) {
    if (raised.contains(finding.rule)) finding.severity = Severity::error;
  }
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    return std::pair(finding.severity != Severity::error, std::ranges::find(rule_ids, finding.rule));
  });
  return dropped;
}

std::vector<Finding> quick_findings(const Plan& plan, std::span<ChunkEntry> entries, const Grid& grid,
                                    const Totals& totals, std::function<bool(std::size_t step)> has_effect) {
  const Scene& scene = *plan.scene;
  const auto read = [&](const ChunkEntry& entry) { return grid.share(entry.at); };
  const FloatingPieces floating = FloatingPieces::of(entries);
  std::vector<Finding> findings = *list_findings({plan, {entries, read}, floating, totals, std::move(has_effect)});
  const std::uint64_t removed = scene.checks.floating == FloatingPolicy::remove ? floating.voxels() : 0;
  const Cost voxels{"voxels", totals.voxels - removed, scene.budgets.voxels};
  add_budget_findings({&voxels, 1}, scene, findings);
  judge(findings, scene.checks);
  return findings;
}

}  // namespace brickyard
