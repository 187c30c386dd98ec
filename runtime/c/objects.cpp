#include "runtime/c/objects.hpp"

#include <algorithm>

#include "runtime/c/command_view.hpp"
#include "runtime/c/hooks.hpp"
#include "runtime/c/values.hpp"

namespace brickyard::c {
namespace {

WorldSettings settings_of(const by_world_def& def, Tasks* tasks) {
  WorldSettings settings{.tasks = tasks};
  if (def.resident_budget != 0) settings.resident_budget = def.resident_budget;
  if (def.changed_budget != 0) settings.changed_budget = def.changed_budget;
  return settings;
}

}  // namespace

WorldObject::WorldObject(WorldState start, const by_world_def& def)
    : tasks(tasks_of(def)),
      world(std::move(start), settings_of(def, tasks.get())),
      level(world.state()->ledger.package()),
      log(def.log),
      context(def.context),
      motions(world.state()->motions),
      pieces(world.state()->pieces()) {}

std::size_t WorldObject::index_of_piece(std::uint64_t id) const {
  const auto id_of = [](const PosedPiece& piece) { return to_c(piece.debris->id); };
  const auto found = std::ranges::lower_bound(pieces, id, {}, id_of);
  if (found == pieces.end() || id_of(*found) != id) refuse(BY_GONE, "there is no debris " + std::to_string(id));
  return found - pieces.begin();
}

std::uint64_t WorldObject::submit(const Command& command) {
  const CommandId id = value_of(world.submit(command));
  waiting_[id] = command_view(command, voxel_size());
  return static_cast<std::uint64_t>(id);
}

const by_events& WorldObject::run_frame(std::optional<Duration> budget) {
  const std::shared_ptr<const WorldState> before = world.state();
  const Events& events = budget ? world.update(*budget) : world.finish();
  if (before != world.state()) follow_debris(events);
  std::erase_if(unheard, [](const auto& changes) { return changes.expired(); });
  for (const auto& weak : unheard) {
    if (const auto changes = weak.lock(); changes && *changes) (*changes)->add(events);
  }
  std::vector<by_command> applied;
  for (const Outcome& outcome : events.outcomes) {
    applied.push_back(waiting_[outcome.command]);
    waiting_.erase(outcome.command);
  }
  view_.emplace(world, events, *before, std::move(applied));
  const by_events& seen = view_->events();
  if (!log) return seen;
  for (const Error& error : events.errors) log(context, status_of(error.fault), error.message.c_str());
  for (const by_outcome& outcome : std::span(seen.outcomes, seen.outcome_count)) {
    if (outcome.status != BY_OK && outcome.status != BY_GONE) log(context, outcome.status, outcome.message);
  }
  return seen;
}

void WorldObject::follow_debris(const Events& events) {
  for (const Outcome& outcome : events.outcomes) {
    for (const Strike& strike : outcome.struck) {
      for (const auto& splinter : strike.splinters) motions[splinter->id] = motions[strike.before->id];
    }
  }
  const WorldState& state = *world.state();
  motions.insert(state.motions.begin(), state.motions.end());  // A repair brings those of the pieces that it adds.
  std::erase_if(motions, [&](const auto& entry) { return !state.find_debris(entry.first); });
  pieces.clear();
  for (const auto& debris : state.debris) {
    const auto motion = motions.find(debris->id);
    pieces.push_back({debris, motion == motions.end() ? Pose() : motion->second.pose});
  }
}

}  // namespace brickyard::c
