#pragma once

#include <filesystem>

#include "cli/photographer.hpp"
#include "cli/scenario_run.hpp"

namespace brickyard::cli {

/// Draws a scenario as numbered pictures in a folder.
class ScenarioFilm final : public ScenarioWatcher {
 public:
  /// `--frames`, and those that say how to draw. They write to this object.
  [[nodiscard]] std::vector<Option> options();
  [[nodiscard]] bool wanted() const { return !folder_.empty(); }
  /// Refuses the other options without `--frames`.
  [[nodiscard]] Result<> check_options() const;

  /// Makes the folder, and draws the first picture.
  Result<> begin(const World& world, const Simulation& simulation) override;
  Result<> follow_command(const Step& step, const SimulationEvents& events) override;
  Result<> follow_tick(const SimulationEvents& events) override;
  /// Draws the last picture, and removes those of an earlier, longer film.
  Result<> end(ScenarioRun& run) override;

 private:
  [[nodiscard]] std::filesystem::path path_of(std::size_t frame) const;
  void throw_chips(const SimulationEvents& events, const Step* cause);
  Result<> draw();

  std::filesystem::path folder_;
  std::string given_option_;  // Any but `--frames`.
  int rate_ = 30;
  Photographer photographer_;
  const World* world_ = nullptr;
  const Simulation* simulation_ = nullptr;
  std::shared_ptr<const WorldState> shown_;
  std::uint64_t tick_shown_ = 0;
  std::size_t frames_ = 0;
};

}  // namespace brickyard::cli
