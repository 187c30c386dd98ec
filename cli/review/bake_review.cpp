#include "cli/review/bake_review.hpp"

namespace brickyard::cli {
namespace {

Result<std::vector<Cost>> all_peak_costs(const Package& package, const Budgets& budgets) {
  std::vector<ChunkEntry> entries;
  for (const RegionEntry& region : package.regions()) {
    BY_TRY(RegionPage page, package.read_region(region));
    std::ranges::move(page, std::back_inserter(entries));
  }
  const auto read = [&](const ChunkEntry& entry) {
    return package.read_chunk(entry).map([](Chunk chunk) { return std::make_shared<const Chunk>(std::move(chunk)); });
  };
  return measure_peak_costs({entries, read}, package.catalog(), budgets, CostScope::all);
}

/// Adds what only the page shows.
Result<> illustrate(ReportedLevel& level, const Scene& scene, Bytes bytes) {
  BY_TRY(const auto package, Package::open(open_memory(std::move(bytes), scene.file)));
  BY_TRY(const std::vector<Cost> peaks, all_peak_costs(*package, scene.budgets));
  std::vector<Cost>& costs = level.checked.report.costs;
  for (const Cost& peak : peaks) {
    std::erase_if(costs, [&](const Cost& known) { return known.key == peak.key; });
    costs.push_back(peak);
  }
  level.view_distance = scene.budgets.view_distance;
  level.sections = package->section_sizes();
  level.snapshots = take_snapshots(package, level.checked.report.findings);
  return {};
}

}  // namespace

std::vector<Option> BakeReview::with_options(std::vector<Option> options) {
  options.insert(options.end(), {flag("--strict", "Warnings are errors", strict_),
                                 junit_.option("--junit", "Also write a test for each rule, for a build server"),
                                 sarif_.option("--sarif", "Also write each finding at its line, for a code host"),
                                 page_.option("--report", "Also write a page of findings, budgets and pictures")});
  return options;
}

Result<> BakeReview::begin(std::vector<std::filesystem::path> outputs) {
  for (ReviewFile* file : {&junit_, &sarif_, &page_}) {
    BY_CHECK(file->open(outputs));
    outputs.push_back(file->path());
  }
  return {};
}

Sink& BakeReview::watch(Sink& file) { return page_ ? copier_.emplace(file) : file; }

Result<CheckedLevel> BakeReview::take(const Scene& scene, LinkReport report) {
  for (Finding& finding : report.findings) {
    if (strict_) finding.severity = Severity::error;
  }
  CheckedLevel level{scene.file, std::nullopt, scene.catalog.voxel_size, scene.checks, std::move(report)};
  if (junit_ || sarif_ || page_) levels_.push_back({level});
  if (page_) BY_CHECK(illustrate(levels_.back(), scene, copier_->take()));
  return level;
}

void BakeReview::take_failure(const std::filesystem::path& input, const Error& error) {
  if (!levels_.empty() && levels_.back().checked.file == input.string()) levels_.pop_back();
  levels_.push_back({{input.string(), error}});
}

Result<> BakeReview::finish() {
  std::vector<CheckedLevel> checked;
  checked.reserve(levels_.size());
  for (const ReportedLevel& level : levels_) checked.push_back(level.checked);
  if (junit_) BY_CHECK(junit_.write(junit_xml(junit_suites(checked))));
  if (sarif_) BY_CHECK(sarif_.write(sarif_json(checked)));
  return page_ ? page_.write(report_page(levels_)) : Result<>();
}

}  // namespace brickyard::cli
