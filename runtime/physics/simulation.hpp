#pragma once

#include <memory>
#include <span>
#include <vector>

#include "runtime/debris/crumb.hpp"
#include "runtime/debris/posed_piece.hpp"
#include "runtime/world/world.hpp"

namespace brickyard {

struct SimulationSettings {
  int active_limit = 20;           ///< The most pieces that move at once. The heaviest go first, and the others wait.
  std::uint64_t crumb_voxels = 7;  ///< A piece of no more voxels than this crumbles.
  double sleep_seconds = 3;        ///< How long a piece sleeps before it settles into the world.
  glm::dvec3 gravity{0, -9.81, 0};
};

struct PieceCounts {
  std::size_t active = 0, waiting = 0, sleeping = 0;

  [[nodiscard]] std::size_t all() const { return active + waiting + sleeping; }
};

/// By the clock, on the calling thread.
struct PhaseTimes {
  Duration world{};     ///< The world's frame: commands and streaming, or the exchange with their jobs.
  Duration pieces{};    ///< Making colliders, and choosing what moves, crumbles and settles.
  Duration contacts{};  ///< Merging the world's boxes, and finding what touches them.
  Duration dynamics{};  ///< Bullet.
};

/// What one call of a simulation did.
struct SimulationEvents {
  static constexpr std::size_t crumbs_limit = 4096;

  const Events* world = nullptr;  ///< Never null. Its outcomes include those of the simulation's own commands.
  std::vector<Crumb> crumbs;      ///< Of pieces that crumbled or were hit. The world's are in its outcomes' `rubble`.
  int ticks = 0;
  PhaseTimes times;
};

/// Moves a world's debris with Bullet, and settles it. It runs the world's frames, so call it in place of
/// `World::update`, from one thread at a time:
///
///     Simulation simulation(world);
///     BY_CHECK(simulation.submit(shot));
///     const SimulationEvents& events = simulation.step(frame_seconds, 1ms);
///     draw(world.grid(), simulation.pieces());
class Simulation {
 public:
  static constexpr int ticks_per_second = 60;
  /// A frame that is longer than this many ticks slows time down.
  static constexpr int ticks_per_step_limit = 6;

  /// The world outlasts it. Pieces start as the world's state has them.
  explicit Simulation(World& world, const SimulationSettings& settings = {});
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// As `World::submit`, but a shot or blast also hits and pushes the pieces in its way.
  Result<CommandId> submit(Command command);

  // The events last until the next of these three calls.

  /// One frame of the world within `budget`, and the ticks that are due after `seconds` more. It waits for nothing.
  const SimulationEvents& step(double seconds, Duration budget);
  /// Exactly one tick, after the world has done all that it was asked. One build always gets the same from these.
  const SimulationEvents& tick();
  /// Waits for the world, and moves nothing.
  const SimulationEvents& finish();

  /// All pieces in order of id, until the next frame. After `step`, their poses lie between the last two ticks.
  [[nodiscard]] std::span<const PosedPiece> pieces() const;
  [[nodiscard]] PieceCounts counts() const;
  /// Whether further ticks would change nothing.
  [[nodiscard]] bool still() const;
  /// How many there have been.
  [[nodiscard]] std::uint64_t ticks() const;
  /// The world's state with the motions of its pieces, for a save or to start again from.
  [[nodiscard]] WorldState snapshot() const;
  /// Stops keeping the chunks around moving pieces resident, until the next tick.
  void unpin();

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace brickyard
