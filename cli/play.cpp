#include <fmt/format.h>

#include "cli/frame/command.hpp"
#include "cli/frame/figures.hpp"
#include "cli/frame/progress_bar.hpp"
#include "cli/step_report.hpp"
#include "runtime/save/save.hpp"

namespace brickyard::cli {
namespace {

/// What the steps of a scenario did.
struct Run {
  std::vector<JsonObject> json;
  std::string text;
  std::size_t expectations = 0, failures = 0;
};

Result<Run> run_steps(const Scenario& scenario, const World& world, Player& player, Console& console) {
  ProgressBar progress(console);
  Run run;
  for (std::size_t index = 0; index < scenario.steps.size(); ++index) {
    progress.show("Playing", index, scenario.steps.size());
    const Step& step = scenario.steps[index];
    const Result<StepResult> result = player.play(step);
    for (const Error& error : player.take_warnings()) console.tell("warning: " + error.message);
    if (!result) return fail(result.error().in(scenario.describe(index)));
    StepReport report = report_step(step, *result, world.catalog().materials);
    if (const auto* verdict = std::get_if<Verdict>(&*result)) {
      ++run.expectations;
      run.failures += verdict->ok ? 0 : 1;
      if (!verdict->ok) console.tell(scenario.describe(index) + ": " + report.text);
    }
    run.json.push_back(std::move(report.json));
    run.text += fmt::format("{:>4}  {:<6}  {}\n", index + 1, step_names[step.index()], report.text);
  }
  return run;
}

class Play final : public Command {
  std::filesystem::path package_, scenario_, load_, save_;
  int threads_ = 1;

  Usage usage() override {
    return {"play",
            "Shoot, blast and check a level, as a scenario says",
            {argument("PACKAGE", "A baked level (.bricks)", package_),
             argument("SCENARIO", "The steps to run (.json)", scenario_), load_option(load_),
             option("--save", "FILE", "Write the state at the end", save_), threads_option(threads_)},
            {{"house.bricks breach.json", "What each step did. The status is 1 if an expectation fails."},
             {"house.bricks breach.json --save breached.save", "Keep the result, for --load here or in dump."}}};
  }

  [[nodiscard]] Result<> check_save_path() const {
    for (const std::filesystem::path& input : {package_, scenario_}) {
      if (std::error_code none; std::filesystem::equivalent(save_, input, none)) {
        return bad_input(save_.string() + ": the save would replace an input; give it a name of its own");
      }
    }
    return {};
  }

  Result<Status> run(Console& console) override {
    BY_CHECK(check_save_path());
    BY_TRY(WorldState start, open_state(package_, load_));
    BY_TRY(const Scenario scenario, read_json(scenario_).and_then(read_scenario));
    std::optional<ThreadPool> pool;
    if (threads_ > 1) pool.emplace(threads_);
    World world(std::move(start), {.tasks = pool ? &*pool : nullptr});
    Player player(world);
    BY_TRY(Run run, run_steps(scenario, world, player, console));

    const WorldState end = player.simulation().snapshot();
    if (!save_.empty()) BY_CHECK(write_save(end, save_));
    const std::string hash = hash_text(end.ledger.hash());
    run.text += format_row("Voxels", format_count(end.ledger.voxels())) +
                format_row("Debris", format_count(end.debris.size(), "piece")) + format_row("Hash", hash);
    if (run.expectations > 0) {
      run.text +=
          format_row("Expected", fmt::format("{} of {} hold", run.expectations - run.failures, run.expectations));
    }
    if (!save_.empty()) run.text += format_row("Saved", save_.string());
    JsonObject json;
    json.add("steps", run.json).add("voxels", end.ledger.voxels()).add("debris", end.debris.size()).add("hash", hash);
    console.answer(json, run.text);
    return run.failures == 0 ? Status::done : Status::check_failed;
  }
};

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<Play>(); }

}  // namespace brickyard::cli
