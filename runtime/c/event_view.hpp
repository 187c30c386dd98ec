#pragma once

#include <vector>

#include "runtime/c/boundary.hpp"
#include "runtime/world/world.hpp"

namespace brickyard::c {

/// A frame's events as C sees them. It points into them.
class EventView {
 public:
  /// `before` is the world's state of the frame before, and `commands` are those of the outcomes.
  EventView(const World& world, const Events& events, const WorldState& before, std::vector<by_command> commands);
  EventView(const EventView&) = delete;
  EventView& operator=(const EventView&) = delete;

  [[nodiscard]] const by_events& events() const { return events_; }

 private:
  by_outcome view(const Outcome& outcome, const by_command& command);
  const std::uint64_t* view(const std::vector<std::shared_ptr<const Debris>>& pieces);
  const by_rubble* view(const std::vector<Rubble>& rubble);
  void compare_debris(const WorldState& before, const WorldState& after);

  std::vector<by_command> commands_;
  std::vector<std::vector<std::uint64_t>> ids_;
  std::vector<std::vector<by_rubble>> rubble_;
  std::vector<std::vector<by_strike>> strikes_;
  std::vector<by_outcome> outcomes_;
  std::vector<by_cell> dirty_, loaded_, dropped_;
  std::vector<std::uint64_t> made_, changed_, gone_;
  std::vector<std::uint32_t> lights_;
  by_events events_{};
};

}  // namespace brickyard::c
