#pragma once

#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "formats/scenario/scenario.hpp"
#include "runtime/physics/simulation.hpp"
#include "runtime/play/verdict.hpp"

namespace brickyard {

struct Residency {
  std::size_t chunks = 0;
};

struct Sighting {
  VoxelCoord voxel;
  Face face = Face::pos_x;
  double distance = 0;  ///< Metres.
  HitSurface surface;
  std::optional<DebrisId> debris;
};

/// Of a viewer, a ray, any command, an expectation, and a wait.
using StepResult = std::variant<Residency, std::optional<Sighting>, Outcome, Verdict, PieceCounts>;

/// Runs the steps of a scenario. Each loads the chunks that it needs, and is done when the call returns.
class Player {
 public:
  explicit Player(World& world, const SimulationSettings& settings = {})
      : world_(world), simulation_(world, settings) {}

  [[nodiscard]] const Simulation& simulation() const { return simulation_; }
  /// Of the last command or tick. There has been one.
  [[nodiscard]] const SimulationEvents& events() const { return *events_; }
  /// Is called after each tick of a wait. Its error ends the step.
  void watch_ticks(std::function<Result<>()> watcher) { watcher_ = std::move(watcher); }
  [[nodiscard]] Result<StepResult> play(const Step& step);
  /// What could not be streamed or paged since the last call, and stopped no step.
  [[nodiscard]] std::vector<Error> take_warnings() { return std::exchange(warnings_, {}); }

 private:
  Result<StepResult> run(const ViewerStep& step);
  Result<StepResult> run(const RayStep& step);
  Result<StepResult> run(const CarveStep& step);
  Result<StepResult> run(const PlaceStep& step);
  Result<StepResult> run(const ShootStep& step);
  Result<StepResult> run(const BlastStep& step);
  Result<StepResult> run(const ExpectStep& step);
  Result<StepResult> run(const WaitStep& step);
  Result<StepResult> apply(Result<Command> command);
  Result<std::optional<Sighting>> sight_world(const Ray& ray);
  const Events& note(const SimulationEvents& events);

  World& world_;
  Simulation simulation_;
  const SimulationEvents* events_ = nullptr;
  std::function<Result<>()> watcher_;
  std::vector<Error> warnings_;
};

}  // namespace brickyard
