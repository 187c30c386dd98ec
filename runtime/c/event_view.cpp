#include "runtime/c/event_view.hpp"

#include "runtime/c/values.hpp"
#include "runtime/lights/shining.hpp"

namespace brickyard::c {

EventView::EventView(const World& world, const Events& events, const WorldState& before,
                     std::vector<by_command> commands)
    : commands_(std::move(commands)) {
  for (const Outcome& outcome : events.outcomes) outcomes_.push_back(view(outcome, commands_[outcomes_.size()]));
  for (const SectionCoord at : events.dirty) dirty_.push_back(to_c(at));
  for (const ChunkCoord at : events.loaded) loaded_.push_back(to_c(at));
  for (const ChunkCoord at : events.dropped) dropped_.push_back(to_c(at));
  if (&before != world.state().get()) {
    compare_debris(before, *world.state());
    lights_ = changed_lights(before, *world.state());
  }
  events_ = {.outcomes = outcomes_.data(),
             .dirty = dirty_.data(),
             .loaded = loaded_.data(),
             .dropped = dropped_.data(),
             .debris_made = made_.data(),
             .debris_changed = changed_.data(),
             .debris_gone = gone_.data(),
             .lights_changed = lights_.data(),
             .commands = world.state()->commands,
             .outcome_count = count_of(outcomes_),
             .dirty_count = count_of(dirty_),
             .loaded_count = count_of(loaded_),
             .dropped_count = count_of(dropped_),
             .debris_made_count = count_of(made_),
             .debris_changed_count = count_of(changed_),
             .debris_gone_count = count_of(gone_),
             .lights_changed_count = count_of(lights_),
             .error_count = count_of(events.errors),
             .busy = world.busy()};
}

by_outcome EventView::view(const Outcome& outcome, const by_command& command) {
  std::vector<by_strike>& strikes = strikes_.emplace_back();
  for (const Strike& strike : outcome.struck) {
    strikes.push_back({.debris = to_c(strike.before->id),
                       .absorbed = static_cast<double>(strike.absorbed) / power_unit,
                       .rubble = view(strike.rubble),
                       .splinters = view(strike.splinters),
                       .rubble_count = count_of(strike.rubble),
                       .splinter_count = count_of(strike.splinters),
                       .entry = to_c(strike.entry)});
  }
  std::uint64_t detached = 0;
  for (const auto& piece : outcome.detached) detached += piece->voxels;
  return {
      .number = static_cast<std::uint64_t>(outcome.command),
      .command = &command,
      .message = outcome.error ? outcome.error->message.c_str() : "",
      .removed = outcome.voxels_removed(),
      .placed = outcome.placed,
      .detached = detached,
      .rubble = view(outcome.rubble),
      .pieces = view(outcome.detached),
      .strikes = strikes.data(),
      .rubble_count = count_of(outcome.rubble),
      .piece_count = count_of(outcome.detached),
      .strike_count = count_of(strikes),
      .status = outcome.error ? status_of(outcome.error->fault, outcome.lacked_piece ? BY_GONE : BY_BAD_INPUT) : BY_OK};
}

const std::uint64_t* EventView::view(const std::vector<std::shared_ptr<const Debris>>& pieces) {
  std::vector<std::uint64_t>& ids = ids_.emplace_back();
  for (const auto& piece : pieces) ids.push_back(to_c(piece->id));
  return ids.data();
}

const by_rubble* EventView::view(const std::vector<Rubble>& rubble) {
  std::vector<by_rubble>& list = rubble_.emplace_back();
  for (const Rubble& part : rubble) {
    list.push_back({to_c(part.brick), to_c(part.material)});
    std::ranges::copy(part.cells.words, list.back().cells);
  }
  return list.data();
}

void EventView::compare_debris(const WorldState& before, const WorldState& after) {
  for (const auto& piece : before.debris) {
    if (!after.find_debris(piece->id)) gone_.push_back(to_c(piece->id));
  }
  for (const auto& piece : after.debris) {
    const auto earlier = before.find_debris(piece->id);
    if (earlier != piece) (earlier ? changed_ : made_).push_back(to_c(piece->id));
  }
}

}  // namespace brickyard::c
