#include "cli/scenario_run.hpp"

#include <fmt/format.h>

#include "cli/frame/figures.hpp"
#include "cli/frame/progress_bar.hpp"
#include "cli/step_report.hpp"
#include "runtime/play/commands.hpp"

namespace brickyard::cli {
namespace {

/// So that a slip in the last step does not wait for all before it.
Result<> check_steps(const Scenario& scenario, const Catalog& catalog) {
  for (std::size_t index = 0; index < scenario.steps.size(); ++index) {
    if (const Result<> fit = check_step(scenario.steps[index], catalog); !fit)
      return fail(fit.error().in(scenario.describe(index)));
  }
  return {};
}

std::string say_outside(const Ledger& ledger) {
  if (ledger.bounds().empty()) return "the level has no voxels";
  const auto place = [&](VoxelCoord corner) {
    const glm::dvec3 at = glm::dvec3(corner.vec()) * ledger.package().catalog().voxel_size;
    return fmt::format("({}, {}, {})", format_length(at.x), format_length(at.y), format_length(at.z));
  };
  return fmt::format("its box is wholly outside the level, which reaches from {} to {} m", place(ledger.bounds().min),
                     place(ledger.bounds().max));
}

Result<> run_steps(const Scenario& scenario, const World& world, Player& player, ScenarioRun& run, Console& console,
                   ScenarioWatcher* watcher) {
  ProgressBar progress(console);
  std::vector<JsonObject> steps;
  for (std::size_t index = 0; index < scenario.steps.size(); ++index) {
    progress.show("Playing", index, scenario.steps.size());
    const Step& step = scenario.steps[index];
    const Result<StepResult> result = player.play(step);
    for (const Error& error : player.take_warnings()) console.tell("warning: " + error.message);
    if (!result) return fail(result.error().in(scenario.describe(index)));
    if (watcher && std::holds_alternative<Outcome>(*result)) BY_CHECK(watcher->follow_command(step, player.events()));
    StepReport report = report_step(step, *result, world.catalog().materials);
    if (const auto* verdict = std::get_if<Verdict>(&*result)) {
      ++run.expectations;
      if (verdict->is_outside)
        console.tell("warning: " + scenario.describe(index) + ": " + say_outside(world.state()->ledger));
      if (!verdict->ok) console.tell(run.failures.emplace_back(scenario.describe(index) + ": " + report.text));
    }
    steps.push_back(std::move(report.json));
    run.text += fmt::format("{:>4}  {:<6}  {}\n", index + 1, step_names[step.index()], report.text);
  }
  run.json.add("steps", steps);
  return {};
}

}  // namespace

Result<ScenarioRun> run_scenario(const std::filesystem::path& path, WorldState start, Tasks* tasks, Console& console,
                                 ScenarioWatcher* watcher) {
  BY_TRY(const Scenario scenario, read_json(path).and_then(read_scenario));
  BY_CHECK(check_steps(scenario, start.ledger.package().catalog()));
  if (scenario.steps.empty()) console.tell("warning: " + scenario.file + ": it has no steps, so it checks nothing");
  ScenarioRun run{start};
  World world(std::move(start), {.tasks = tasks});
  Player player(world);
  if (watcher) {
    BY_CHECK(watcher->begin(world, player.simulation()));
    player.watch_ticks([&] { return watcher->follow_tick(player.events()); });
  }
  BY_CHECK(run_steps(scenario, world, player, run, console, watcher));

  run.end = player.simulation().snapshot();
  const WorldState& end = run.end;
  const std::string hash = hash_text(end.ledger.hash());
  run.json.add("voxels", end.ledger.voxels()).add("debris", end.debris.size()).add("hash", hash);
  run.text += format_row("Voxels", format_count(end.ledger.voxels())) +
              format_row("Debris", format_count(end.debris.size(), "piece")) + format_row("Hash", hash);
  if (run.expectations > 0) {
    run.text +=
        format_row("Expected", fmt::format("{} of {} hold", run.expectations - run.failures.size(), run.expectations));
  }
  if (watcher) BY_CHECK(watcher->end(run));
  return run;
}

}  // namespace brickyard::cli
