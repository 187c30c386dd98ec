#include "cli/review/checked_level.hpp"

#include <fmt/format.h>

#include "cli/finding_printer.hpp"
#include "cli/frame/figures.hpp"

namespace brickyard::cli {

std::size_t CheckedLevel::count(Severity severity) const {
  return std::ranges::count(report.findings, severity, &Finding::severity);
}

void CheckedLevel::add_verdict(JsonObject& json) const {
  json.add("errors", count(Severity::error)).add("warnings", count(Severity::warning)).add("waived", report.waived);
  json.add("floating_pieces", report.floating_pieces).add("floating_voxels", report.floating_voxels);
  json.add("costs", costs_json(report.costs));
}

std::vector<JsonObject> CheckedLevel::findings_json() const {
  std::vector<JsonObject> all;
  all.reserve(report.findings.size());
  for (const Finding& finding : report.findings) all.push_back(finding_json(finding).add("file", file));
  return all;
}

std::string CheckedLevel::tally() const {
  std::vector<std::string> parts;
  if (const std::size_t errors = count(Severity::error)) parts.push_back(format_count(errors, "error"));
  if (const std::size_t warnings = count(Severity::warning)) parts.push_back(format_count(warnings, "warning"));
  if (parts.empty()) parts.emplace_back("no findings");
  if (report.waived != 0) parts.push_back(format_count(report.waived) + " waived");
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string CheckedLevel::floating_outcome() const {
  if (report.floating_pieces == 0 || checks.floating == FloatingPolicy::keep) return "";
  return fmt::format("{} ({}) {}", format_count(report.floating_pieces, "piece"),
                     format_count(report.floating_voxels, "voxel"),
                     checks.floating == FloatingPolicy::remove ? "removed" : "anchored");
}

std::string CheckedLevel::floating_row() const {
  const std::string outcome = floating_outcome();
  return outcome.empty() ? "" : format_row("Floating", outcome);
}

std::vector<JUnitSuite> junit_suites(std::span<const CheckedLevel> levels) {
  std::vector<JUnitSuite> suites;
  for (const CheckedLevel& level : levels) {
    JUnitSuite& suite = suites.emplace_back(JUnitSuite{level.file});
    suite.cases.push_back({.name = "bakes", .error = level.error ? level.error->message : ""});
    if (level.error) continue;
    for (const std::string_view rule : rule_ids) {
      JUnitCase test{.name = std::string(rule), .skipped = RuleSet().with(level.checks.waive).contains(rule)};
      for (const Finding& finding : level.report.findings) {
        if (finding.rule != rule) continue;
        if (finding.severity == Severity::error) {
          test.failures.push_back(finding_line(level.file, finding));
        } else {
          test.output += finding_line(level.file, finding) + '\n';
        }
      }
      suite.cases.push_back(std::move(test));
    }
  }
  return suites;
}

}  // namespace brickyard::cli
