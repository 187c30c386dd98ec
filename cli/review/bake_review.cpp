#include "cli/review/bake_review.hpp"

#include "cli/finding_printer.hpp"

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

}  // namespace

Option BakeReview::strict_option() { return flag("--strict", "Warnings are errors", strict_); }
Option BakeReview::report_option() {
  return page_.option("--report", "Write a page of findings, budgets and pictures");
}

Sink& BakeReview::watch(Sink& file) { return page_ ? copier_.emplace(file) : file; }

Result<> BakeReview::take(const Scene& scene, LinkReport& report) {
  if (strict_) raise_warnings(report.findings);
  if (!page_) return {};
  BY_TRY(const auto package, Package::open(open_memory(copier_->take(), scene.file)));
  BY_TRY(const std::vector<Cost> peaks, all_peak_costs(*package, scene.budgets));
  CheckedLevel checked = CheckedLevel::of(scene, report);
  for (const Cost& peak : peaks) {
    std::erase_if(checked.report.costs, [&](const Cost& known) { return known.key == peak.key; });
    checked.report.costs.push_back(peak);
  }
  levels_.push_back({std::move(checked), scene.budgets.view_distance, package->section_sizes(),
                     take_snapshots(package, report.findings)});
  return {};
}

void BakeReview::take_failure(const std::filesystem::path& input, const Error& error) {
  if (!levels_.empty() && levels_.back().checked.file == input.string()) levels_.pop_back();
  levels_.push_back({{input.string(), error}});
}

Result<> BakeReview::finish() { return page_ ? page_.write(report_page(levels_)) : Result<>(); }

}  // namespace brickyard::cli
