#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/frame/console.hpp"
#include "runtime/world/state.hpp"
#include "runtime/world/tasks.hpp"

namespace brickyard::cli {

/// What a scenario did, and what `play` says of it.
struct ScenarioRun {
  WorldState end;
  JsonObject json;
  std::string text;
  std::size_t expectations = 0;
  std::vector<std::string> failures;  ///< Each expectation that did not hold, with its place.
};

/// Tells warnings and failures as they come. `tasks` may be null.
[[nodiscard]] Result<ScenarioRun> run_scenario(const std::filesystem::path& path, WorldState start, Tasks* tasks,
                                               Console& console);

}  // namespace brickyard::cli
