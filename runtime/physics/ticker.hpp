#pragma once

#include "runtime/debris/boxes.hpp"
#include "runtime/physics/dynamics.hpp"
#include "runtime/physics/mover.hpp"
#include "runtime/physics/simulation.hpp"

namespace brickyard::physics {

/// Adds the time for which it lives to a phase.
class PhaseTimer {
 public:
  explicit PhaseTimer(Duration& phase) : phase_(phase) {}
  PhaseTimer(const PhaseTimer&) = delete;
  PhaseTimer& operator=(const PhaseTimer&) = delete;
  ~PhaseTimer() { phase_ += std::chrono::steady_clock::now() - start_; }

 private:
  Duration& phase_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Moves the active pieces by one tick, and lets pieces fall asleep and wake each other.
class Ticker {
 public:
  Ticker(const World& world, glm::dvec3 gravity)
      : world_(world), voxel_size_(world.catalog().voxel_size), gravity_(gravity), dynamics_(voxel_size_, gravity) {}

  void follow(const Events& events) { boxes_.follow(events); }
  void tick(Movers& movers, PhaseTimes& times);

 private:
  [[nodiscard]] double reach_of(const Mover& mover) const;
  Participant enlist(Mover& mover, PhaseTimes& times);
  bool find_contacts(const Mover& mover, Participant& participant);
  void keep_out_of_the_world(Mover& mover) const;

  const World& world_;
  double voxel_size_;
  glm::dvec3 gravity_;
  NearBoxes boxes_;
  Dynamics dynamics_;
  std::uint64_t shapes_made_ = 0;
};

}  // namespace brickyard::physics
