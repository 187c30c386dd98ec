#include <fmt/format.h>

#include "cli/bake_options.hpp"
#include "cli/command_cache.hpp"
#include "cli/finding_printer.hpp"
#include "cli/frame/figures.hpp"
#include "cli/frame/program.hpp"
#include "cli/frame/progress_bar.hpp"
#include "cli/frame/threads.hpp"
#include "cli/review/review_file.hpp"
#include "cli/review/sarif.hpp"

namespace brickyard::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t listed_per_rule = 20;

class Nowhere final : public Sink {
  Result<> write(ByteView /*bytes*/) override { return {}; }
};

std::string text_of(const CheckedLevel& level) {
  std::string text;
  for (const std::string& line : finding_lines(level.file, level.report.findings, listed_per_rule)) text += line + '\n';
  text += level.file + ": " + level.tally() + '\n' + level.floating_row();
  for (const Cost& cost : level.report.costs) {
    if (!cost.budget) continue;
    text += format_row("Budget", fmt::format("{}: {} of {}", cost.key, format_cost(cost, cost.spent),
                                             format_cost(cost, *cost.budget)));
  }
  return text;
}

JsonObject json_of(std::span<const CheckedLevel> levels) {
  std::vector<JsonObject> findings, each;
  std::size_t errors = 0, warnings = 0;
  for (const CheckedLevel& level : levels) {
    JsonObject& json = each.emplace_back().add("file", level.file);
    if (level.error) {
      json.add("error", level.error->message);
      continue;
    }
    for (const Finding& finding : level.report.findings)
      findings.push_back(finding_json(finding).add("file", level.file));
    errors += level.count(Severity::error);
    warnings += level.count(Severity::warning);
    json.add("errors", level.count(Severity::error)).add("warnings", level.count(Severity::warning));
    json.add("waived", level.report.waived).add("floating_pieces", level.report.floating_pieces);
    json.add("floating_voxels", level.report.floating_voxels).add("costs", costs_json(level.report.costs));
  }
  JsonObject json;
  const auto unusable = std::ranges::find_if(levels, [](const CheckedLevel& level) { return level.error.has_value(); });
  if (unusable != levels.end()) json.add("error", unusable->error->message);
  return json.add("findings", findings).add("errors", errors).add("warnings", warnings).add("levels", each);
}

class Check final : public Command {
  std::vector<fs::path> inputs_;
  CommandCache cache_;
  ReviewFile junit_{".xml"}, sarif_{".sarif"};
  SceneOptions options_;
  bool strict_ = false;
  int threads_ = 1;

  Usage usage() override {
    return {"check",
            "Say what is wrong with levels, and write no package",
            with_scene_options({arguments("LEVEL", "A level (.level.json), or an asset alone", inputs_),
                                flag("--strict", "Warnings are errors", strict_),
                                junit_.option("--junit", "Also write a test for each rule, for a build server"),
                                sarif_.option("--sarif", "Also write each finding at its line, for a code host"),
                                cache_.folder_option(), cache_.limit_option(), threads_option(threads_)},
                               options_),
            {{"house.level.json", "Its findings and budgets. The status is 1 if any is an error."},
             {"levels/*.level.json --strict --junit checks.xml", "Fail a build on any finding."}}};
  }

  Result<CheckedLevel> check(const fs::path& input, Sources& sources, Console& console) {
    BY_TRY(const Scene scene, load_scene(input, options_, sources));
    ProgressBar bar(console);
    const auto show = [&](std::size_t done, std::size_t total) {
      bar.show("Checking", done, total);
      return true;
    };
    Nowhere nowhere;
    BY_TRY(BakeReport report, bake(scene, nowhere, show, cache_.stores()));
    if (strict_) raise_warnings(report.findings);
    return CheckedLevel::of(scene, report);
  }

  Result<Status> check_all(Console& console) {
    BY_CHECK(junit_.open({sarif_.path()}));
    BY_CHECK(sarif_.open({junit_.path()}));
    Sources sources;
    BY_CHECK(cache_.open(sources));
    std::vector<CheckedLevel> levels;
    Status worst = Status::done;
    for (const fs::path& input : inputs_) {
      Result<CheckedLevel> level = check(input, sources, console);
      cache_.prune();
      if (!level) {
        console.tell("error: " + level.error().message);
        worst = std::max(worst, status_of(level.error()));
      } else if (!console.wants_json()) {
        console.print(text_of(*level));
      }
      levels.push_back(level ? *std::move(level) : CheckedLevel{input.string(), level.error()});
      if (levels.back().count(Severity::error) != 0) worst = std::max(worst, Status::check_failed);
    }
    cache_.finish(console);
    if (junit_) BY_CHECK(junit_.write(junit_xml(junit_suites(levels))));
    if (sarif_) BY_CHECK(sarif_.write(sarif_json(levels)));
    console.answer(json_of(levels), "");
    return worst;
  }

  Result<Status> run(Console& console) override {
    return on_threads(threads_, [&] { return check_all(console); });
  }
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<Check>(); }

}  // namespace brickyard::cli
