#include <fmt/format.h>

#include "cli/bake_options.hpp"
#include "cli/command_cache.hpp"
#include "cli/finding_printer.hpp"
#include "cli/frame/figures.hpp"
#include "cli/frame/memory_cap.hpp"
#include "cli/frame/program.hpp"
#include "cli/frame/progress_bar.hpp"
#include "cli/frame/threads.hpp"
#include "cli/review/bake_review.hpp"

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

/// A level that cannot be baked counts as one error.
JsonObject json_of(std::span<const CheckedLevel> levels) {
  std::vector<JsonObject> findings, each;
  std::size_t errors = 0, warnings = 0;
  for (const CheckedLevel& level : levels) {
    JsonObject& json = each.emplace_back().add("file", level.file).add("ok", level.passes());
    if (level.error) {
      json.add("error", level.error->message);
    } else {
      level.add_verdict(json.add("voxel_size", level.voxel_size));
    }
    std::ranges::move(level.findings_json(), std::back_inserter(findings));
    errors += level.error ? 1 : level.count(Severity::error);
    warnings += level.count(Severity::warning);
  }
  JsonObject json;
  const auto unusable = std::ranges::find_if(levels, [](const CheckedLevel& level) { return level.error.has_value(); });
  if (unusable != levels.end()) json.add("error", unusable->error->message);
  return json.add("findings", findings).add("errors", errors).add("warnings", warnings).add("levels", each);
}

class Check final : public Command {
  std::vector<fs::path> inputs_;
  CommandCache cache_;
  BakeReview review_;
  SceneOptions options_;
  int threads_ = 1;

  Usage usage() override {
    return {"check",
            "Say what is wrong with levels, and write no package",
            review_.with_options(
                with_scene_options({arguments("LEVEL", "A level (.level.json), or an asset alone", inputs_),
                                    cache_.folder_option(), cache_.limit_option(), threads_option(threads_)},
                                   options_)),
            {{"house.level.json", "Its findings and budgets. The status is 1 if any is an error."},
             {"levels/*.level.json --strict --junit checks.xml", "Fail a build on any finding."}}};
  }

  Result<CheckedLevel> check(const fs::path& input, Sources& sources, Console& console) {
    BY_TRY(const Scene scene, load_scene(input, options_, sources));
    ProgressBar bar(console);
    Nowhere nowhere;
    BY_TRY(BakeReport report, bake(scene, review_.watch(nowhere), bar.follower("Checking"), cache_.stores()));
    return review_.take(scene, std::move(report));
  }

  Result<Status> check_all(Console& console) {
    BY_CHECK(review_.begin({}));
    Sources sources;
    BY_CHECK(cache_.open(sources));
    std::vector<CheckedLevel> levels;
    Status worst = Status::done;
    for (const fs::path& input : inputs_) {
      Result<CheckedLevel> level = unless_out_of_memory(input.native(), [&] { return check(input, sources, console); });
      cache_.prune();
      if (!level) {
        console.tell("error: " + level.error().message);
        review_.take_failure(input, level.error());
        worst = std::max(worst, status_of(level.error()));
      } else if (!console.wants_json()) {
        console.print(text_of(*level));
      }
      levels.push_back(level ? *std::move(level) : CheckedLevel{input.string(), level.error()});
      if (!levels.back().passes()) worst = std::max(worst, Status::check_failed);
    }
    cache_.finish(console);
    BY_CHECK(review_.finish());
    if (console.wants_json()) console.answer(json_of(levels), "");
    return worst;
  }

  Result<Status> run(Console& console) override {
    return on_threads(threads_, [&] { return check_all(console); });
  }
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<Check>(); }

}  // namespace brickyard::cli
