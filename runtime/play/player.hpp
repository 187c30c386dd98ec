#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "formats/scenario/scenario.hpp"
#include "runtime/query/ray.hpp"
#include "runtime/world/metres.hpp"
#include "runtime/world/world.hpp"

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

struct Verdict {
  bool ok = false;
  std::uint64_t solid = 0;  ///< How many voxels the box holds.
};

/// Of a viewer, a ray, any command, and an expectation.
using StepResult = std::variant<Residency, std::optional<Sighting>, Outcome, Verdict>;

/// Runs the steps of a scenario. Each loads the chunks that it needs, and is done when the call returns.
class Player {
 public:
  explicit Player(World& world) : world_(world), metres_(world.catalog().voxel_size) {}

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
  Result<StepResult> apply(Command command);
  Result<std::optional<Sighting>> sight_world(const Ray& ray);
  const Events& finish();

  World& world_;
  Metres metres_;
  std::vector<Error> warnings_;
};

}  // namespace brickyard
