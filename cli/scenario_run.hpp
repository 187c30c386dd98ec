#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/frame/console.hpp"
#include "formats/scenario/scenario.hpp"
#include "runtime/physics/simulation.hpp"

namespace brickyard::cli {

/// What a scenario did, and what `play` says of it.
struct ScenarioRun {
  WorldState end;
  JsonObject json;
  std::string text;
  std::size_t expectations = 0;
  std::vector<std::string> failures;  ///< Each expectation that did not hold, with its place.
};

/// Looks on while a scenario runs. Its error ends the run.
class ScenarioWatcher {
 public:
  virtual ~ScenarioWatcher() = default;
  /// Both last until `end`.
  [[nodiscard]] virtual Result<> begin(const World& world, const Simulation& simulation) = 0;
  [[nodiscard]] virtual Result<> follow_command(const Step& step, const SimulationEvents& events) = 0;
  [[nodiscard]] virtual Result<> follow_tick(const SimulationEvents& events) = 0;
  /// It may add to what is said of the run.
  [[nodiscard]] virtual Result<> end(ScenarioRun& run) = 0;
};

/// Tells warnings and failures as they come. `tasks` and `watcher` may be null.
[[nodiscard]] Result<ScenarioRun> run_scenario(const std::filesystem::path& path, WorldState start, Tasks* tasks,
                                               Console& console, ScenarioWatcher* watcher);

}  // namespace brickyard::cli
