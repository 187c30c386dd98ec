#include "runtime/physics/simulation.hpp"

#include <algorithm>

#include "runtime/physics/roster.hpp"
#include "runtime/physics/ticker.hpp"

namespace brickyard {

class Simulation::Parts {
 public:
  Parts(World& own, const SimulationSettings& settings)
      : world(own), roster(own, settings), ticker(own, settings.gravity) {
    show(1);
  }

  /// With no budget, it waits for the world. `share` is how far the poses to show are into the last tick.
  const SimulationEvents& run(std::optional<Duration> budget, int due, double share) {
    events = {.crumbs = std::move(events.crumbs), .ticks = due};
    events.crumbs.clear();
    if (const physics::PhaseTimer timer(events.times.pieces); due > 0) roster.prepare(events.crumbs);
    {
      const physics::PhaseTimer timer(events.times.world);
      events.world = budget ? &world.update(*budget) : &world.finish();
    }
    {
      const physics::PhaseTimer timer(events.times.pieces);
      roster.follow(*events.world, events.crumbs);
      ticker.follow(*events.world);
    }
    for (int tick = 0; tick < due; ++tick) ticker.tick(roster.movers(), events.times);
    ticks += due;
    const physics::PhaseTimer timer(events.times.pieces);
    show(share);
    return events;
  }

  void show(double share) {
    pieces.clear();
    for (const auto& [id, mover] : roster.movers()) pieces.push_back({mover.debris, mover.between(share)});
  }

  World& world;
  physics::Roster roster;
  physics::Ticker ticker;
  SimulationEvents events;
  std::vector<PosedPiece> pieces;
  std::uint64_t ticks = 0;
  double owed = 0;  // The part of a tick that is due already.
};

Simulation::Simulation(World& world, const SimulationSettings& settings)
    : parts_(std::make_unique<Parts>(world, settings)) {}
Simulation::~Simulation() = default;

Result<CommandId> Simulation::submit(Command command) { return parts_->roster.submit(std::move(command)); }

const SimulationEvents& Simulation::step(double seconds, Duration budget) {
  constexpr double rounding = 1e-9;  // So that a 60th of a second is always one tick.
  double& owed = parts_->owed;
  if (seconds > 0) owed += std::min<double>(seconds * ticks_per_second, ticks_per_step_limit);
  const int due = static_cast<int>(owed + rounding);
  owed = std::max(owed - due, 0.0);
  return parts_->run(budget, due, owed);
}

const SimulationEvents& Simulation::tick() { return parts_->run(std::nullopt, 1, 1); }
const SimulationEvents& Simulation::finish() { return parts_->run(std::nullopt, 0, 1); }

std::span<const PosedPiece> Simulation::pieces() const { return parts_->pieces; }

PieceCounts Simulation::counts() const {
  PieceCounts counts;
  for (const auto& [id, mover] : parts_->roster.movers()) {
    ++(mover.active ? counts.active : mover.awake() ? counts.waiting : counts.sleeping);
  }
  return counts;
}

bool Simulation::still() const {
  return !parts_->world.busy() && std::ranges::all_of(parts_->roster.movers(), [](const auto& entry) {
    return entry.second.motion.rest == Rest::undisturbed;
  });
}

std::uint64_t Simulation::ticks() const { return parts_->ticks; }

WorldState Simulation::snapshot() const {
  WorldState state = *parts_->world.state();
  state.motions.clear();
  for (const auto& [id, mover] : parts_->roster.movers()) {
    if (mover.motion != Motion()) state.motions[id] = mover.motion;
  }
  return state;
}

void Simulation::unpin() { parts_->roster.unpin(); }

}  // namespace brickyard
