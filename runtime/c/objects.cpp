#include "runtime/c/objects.hpp"

#include <algorithm>

#include "runtime/c/hooks.hpp"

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
  const auto id_of = [](const PosedPiece& piece) { return static_cast<std::uint64_t>(piece.debris->id); };
  const auto found = std::ranges::lower_bound(pieces, id, {}, id_of);
  if (found == pieces.end() || id_of(*found) != id) refuse(BY_BAD_HANDLE, "there is no debris " + std::to_string(id));
  return found - pieces.begin();
}

const by_events& WorldObject::run_frame(std::optional<Duration> budget) {
  const std::shared_ptr<const WorldState> before = world.state();
  const Events& events = budget ? world.update(*budget) : world.finish();
  if (before != world.state()) follow_debris(events);
  std::erase_if(dirty_sets, [](const auto& set) { return set.expired(); });
  for (const auto& weak : dirty_sets) {
    if (const auto set = weak.lock(); set && *set) (*set)->insert(events.dirty.begin(), events.dirty.end());
  }
  view_.emplace(world, events, *before);
  const auto report = [&](const Error& error) {
    if (log) log(context, status_of(error.fault), error.message.c_str());
  };
  for (const Error& error : events.errors) report(error);
  for (const Outcome& outcome : events.outcomes) {
    if (outcome.error) report(*outcome.error);
  }
  return view_->events();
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
