#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "cli/frame/command.hpp"
#include "cli/review/junit.hpp"
#include "cli/scenario_run.hpp"

namespace brickyard::cli {

/// Each file as it is, and for each folder the scenarios in and below it, in order of their paths. Other JSON files
/// there are told and passed over. A folder with no scenario is refused.
[[nodiscard]] Result<std::vector<std::filesystem::path>> find_scenarios(std::span<const std::filesystem::path> paths,
                                                                        Console& console);

/// Sums up scenarios that are run as the tests of one package.
class BreachTests {
 public:
  explicit BreachTests(std::string package) : suite_{std::move(package)} {}

  /// Returns a line that says how it went.
  std::string add(const std::filesystem::path& scenario, const Result<ScenarioRun>& run, double seconds);

  [[nodiscard]] Status status() const { return worst_; }
  [[nodiscard]] JsonObject json() const;
  [[nodiscard]] std::string summary() const;
  [[nodiscard]] std::string junit() const { return junit_xml({&suite_, 1}); }

 private:
  JUnitSuite suite_;
  std::vector<JsonObject> scenarios_;
  std::size_t passed_ = 0;
  Status worst_ = Status::done;
};

}  // namespace brickyard::cli
