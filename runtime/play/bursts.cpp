#include "runtime/play/bursts.hpp"

namespace brickyard {
namespace {

/// Metres a second. A blast's chips are faster by its radius, so that they clear its crater.
constexpr double shot_speed = 5, blast_speed = 6, speed_a_metre = 2.5;

}  // namespace

Burst burst_of(const SimulationEvents& events, const Step* cause) {
  Burst burst{.crumbs = events.crumbs};
  for (const Outcome& outcome : events.world->outcomes) {
    burst.rubble.insert(burst.rubble.end(), outcome.rubble.begin(), outcome.rubble.end());
  }
  if (std::get_if<ShootStep>(cause)) burst.speed = shot_speed;
  if (const auto* blast = std::get_if<BlastStep>(cause)) {
    burst.from = blast->at;
    burst.speed = blast_speed + speed_a_metre * blast->radius;
  }
  return burst;
}

}  // namespace brickyard
