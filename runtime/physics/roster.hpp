#pragma once

#include "runtime/physics/mover.hpp"
#include "runtime/physics/simulation.hpp"

namespace brickyard::physics {

/// Wakes a piece, and those that may lie on it, with the age of what disturbed it.
void wake(Movers& movers, Mover& mover, double voxel_size, double age = 0);

/// Keeps a mover for each piece of a world, and decides which are active, which settle and which crumble.
class Roster {
 public:
  Roster(World& world, const SimulationSettings& settings);
  Roster(const Roster&) = delete;
  Roster& operator=(const Roster&) = delete;
  ~Roster() { unpin(); }

  [[nodiscard]] Movers& movers() { return movers_; }
  [[nodiscard]] const Movers& movers() const { return movers_; }

  /// Adds the poses of the pieces in a shot's or blast's way.
  Result<CommandId> submit(Command command);
  /// Before a frame of the world: sends off the pieces that are done, fills the active places, and pins their chunks.
  void prepare(std::vector<Crumb>& crumbs);
  /// After a frame of the world.
  void follow(const Events& events, std::vector<Crumb>& crumbs);
  void unpin();

 private:
  template <class InTheWay>
  [[nodiscard]] std::vector<PiecePose> poses(InTheWay&& in_the_way) const;
  [[nodiscard]] bool must_stay_loose(const Mover& mover) const;
  void send_off(Mover& mover, const Result<Command>& command);
  void settle_one();
  void admit();
  void pin(Mover& mover);
  void unpin(Mover& mover);
  void follow(const Outcome& outcome, const Command* cause, std::vector<Crumb>& crumbs);
  void follow(const Strike& strike, const Command* cause, std::vector<Crumb>& crumbs);
  void wake_beside(const Outcome& outcome);

  World& world_;
  SimulationSettings settings_;
  double voxel_size_;
  Movers movers_;
  std::map<CommandId, Command> pending_;
};

}  // namespace brickyard::physics
