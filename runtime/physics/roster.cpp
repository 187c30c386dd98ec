#include "runtime/physics/roster.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/world/metres.hpp"

namespace brickyard::physics {
namespace {

/// A piece this many metres under the world, or beside it, is discarded.
constexpr double abyss = 20, horizon = 1000;
/// Voxels that come loose again after settling so often crumble.
constexpr int settlings_limit = 3, first_drop = 4;
/// After so many seconds more than the usual, a sleeping piece settles whatever its neighbours do.
constexpr double patience = 4;
/// A save does not say for how long a piece has slept. It counts as its whole time, up to so many seconds, or else a
/// state that is loaded again and again would never settle.
constexpr double saved_sleep_limit = 60;

void add_crumb(std::vector<Crumb>& crumbs, const Mover& mover, VoxelCoord at, double voxel_size) {
  const std::optional<Voxel> voxel = mover.debris->voxel(at);
  if (!voxel || crumbs.size() >= SimulationEvents::crumbs_limit) return;
  const glm::dvec3 position = mover.motion.pose.to_world((glm::dvec3(at.vec()) + 0.5) * voxel_size);
  crumbs.push_back({position, mover.velocity_at(position), voxel->look});
}

}  // namespace

void wake(Movers& movers, Mover& mover, double voxel_size, double age) {
  if (mover.leaving) return;
  const bool slept = !mover.awake();
  mover.set_rest(Rest::awake);
  mover.age = age;
  if (!slept) return;
  const Extents near = mover.extents(voxel_size).grown(voxel_size);
  for (auto& [id, other] : movers) {
    if (!other.awake() && other.centre().y > mover.centre().y && near.overlaps(other.extents(voxel_size))) {
      wake(movers, other, voxel_size, age);
    }
  }
}

Roster::Roster(World& world, const SimulationSettings& settings)
    : world_(world), settings_(settings), voxel_size_(world.catalog().voxel_size) {
  const WorldState& state = *world.state();
  const double saved_sleep = std::clamp<double>(settings.sleep_seconds, 0, saved_sleep_limit);
  for (const auto& debris : state.debris) {
    const auto motion = state.motions.find(debris->id);
    Mover mover{debris, motion == state.motions.end() ? Motion() : motion->second};
    if (mover.motion.rest == Rest::asleep)
      mover.slept = static_cast<int>(std::ceil(saved_sleep * Simulation::ticks_per_second));
    movers_.emplace(debris->id, std::move(mover));
  }
}

template <class InTheWay>
std::vector<PiecePose> Roster::poses(InTheWay&& in_the_way) const {
  std::vector<PiecePose> poses;
  for (const auto& [id, mover] : movers_) {
    if (mover.leaving || poses.size() == PiecePose::list_limit || !in_the_way(mover)) continue;
    if (const Result<PiecePose> pose = Metres(voxel_size_).pose(mover.posed())) poses.push_back(*pose);
  }
  return poses;
}

Result<CommandId> Roster::submit(Command command) {
  const DebrisId first_unseen{world_.state()->debris_made};
  if (auto* shot = std::get_if<Shot>(&command)) {
    shot->first_unseen = first_unseen;
    const Ray ray{glm::dvec3(shot->from.vec()) / double{points_per_voxel}, glm::normalize(glm::dvec3(shot->direction))};
    shot->pieces =
        poses([&](const Mover& mover) { return cast_ray(std::array{mover.posed()}, ray, voxel_size_).has_value(); });
  } else if (auto* blast = std::get_if<Blast>(&command)) {
    blast->first_unseen = first_unseen;
    const double metres = voxel_size_ / points_per_voxel;
    const glm::dvec3 centre = glm::dvec3(blast->at.vec()) * metres;
    blast->pieces = poses([&](const Mover& mover) {
      const auto [low, high] = mover.extents(voxel_size_);
      return glm::distance(glm::clamp(centre, low, high), centre) < blast->radius * metres;
    });
  }
  BY_TRY(const CommandId id, world_.submit(command));
  pending_.emplace(id, std::move(command));
  return id;
}

void Roster::send_off(Mover& mover, const Result<Command>& command) {
  mover.leaving = command && submit(*command);
  mover.set_rest(mover.leaving ? Rest::asleep : Rest::undisturbed);
}

/// A piece settles after those that it may lie on, and not while one beside it moves.
bool Roster::must_stay_loose(const Mover& mover) const {
  const double slept = static_cast<double>(mover.slept) / Simulation::ticks_per_second - settings_.sleep_seconds;
  if (slept < 0 || slept > patience) return slept < 0;
  const Extents own = mover.extents(voxel_size_);
  return std::ranges::any_of(movers_, [&](const auto& entry) {
    const Mover& other = entry.second;
    if (!other.active && (other.motion.rest != Rest::asleep || other.leaving)) return false;
    const Extents extents = other.extents(voxel_size_);
    return own.grown(voxel_size_).overlaps(extents) && (other.active || extents.low.y < own.low.y);
  });
}

void Roster::settle_one() {
  for (auto& [id, mover] : movers_) {
    if (mover.motion.rest != Rest::asleep || mover.leaving || must_stay_loose(mover)) continue;
    return send_off(mover, Metres(voxel_size_).settle(mover.posed(), first_drop << 2 * mover.settlings));
  }
}

void Roster::admit() {
  std::vector<Mover*> waiting;
  int places = settings_.active_limit;
  for (auto& [id, mover] : movers_) {
    places -= mover.active ? 1 : 0;
    if (mover.awake() && !mover.active) waiting.push_back(&mover);
  }
  if (places <= 0) return;
  std::ranges::stable_sort(waiting, std::greater(), [](const Mover* mover) { return mover->debris->body.mass; });
  waiting.resize(std::min<std::size_t>(waiting.size(), places));
  for (Mover* mover : waiting) mover->active = true;
}

void Roster::pin(Mover& mover) {
  constexpr double seconds_ahead = 0.25;
  const double ahead = (mover.speed(voxel_size_) + 1) * seconds_ahead + 2 * voxel_size_;
  const auto chunks = [&](double margin) {
    return chunks_in(mover.extents(voxel_size_).grown(margin).voxels(voxel_size_));
  };
  if (mover.pin && chunks(ahead).intersection(mover.pinned) == chunks(ahead)) return;
  unpin(mover);
  mover.pinned = chunks(2 * ahead);
  mover.pin = world_.pin({first_voxel(mover.pinned.min), first_voxel(mover.pinned.max)});
}

void Roster::unpin(Mover& mover) {
  if (const std::optional<PinId> pin = std::exchange(mover.pin, std::nullopt)) world_.unpin(*pin);
}

void Roster::unpin() {
  for (auto& [id, mover] : movers_) unpin(mover);
}

void Roster::prepare(std::vector<Crumb>& crumbs) {
  Extents level = Pose().around(world_.grid().bounds(), voxel_size_).grown(horizon);
  level.low.y += horizon - abyss;
  for (auto& [id, mover] : movers_) {
    if (!mover.awake()) continue;
    const Debris& debris = *mover.debris;
    const bool crumbles = debris.voxels <= settings_.crumb_voxels || mover.settlings > settlings_limit;
    if (crumbles) debris.bounds.for_each([&](VoxelCoord at) { add_crumb(crumbs, mover, at, voxel_size_); });
    if (crumbles || !level.overlaps(mover.extents(voxel_size_))) send_off(mover, Discard{id});
  }
  settle_one();
  admit();
  for (auto& [id, mover] : movers_) mover.active ? pin(mover) : unpin(mover);
}

void Roster::follow(const Strike& strike, const Command* cause, std::vector<Crumb>& crumbs) {
  Mover& whole = movers_.at(strike.before->id);
  wake(movers_, whole, voxel_size_);
  for (const Rubble& rubble : strike.rubble) {
    rubble.cells.for_each(
        [&](int cell) { add_crumb(crumbs, whole, first_voxel(rubble.brick) + offset_of(cell), voxel_size_); });
  }
  const auto carry_on = [&](Mover& mover, const std::shared_ptr<const Debris>& part) {
    mover.motion.velocity = whole.velocity_at(whole.motion.pose.to_world(part->body.centre));
    mover.debris = part;
    if (const auto* shot = std::get_if<Shot>(cause)) mover.push(*shot, strike, voxel_size_);
    if (const auto* blast = std::get_if<Blast>(cause)) mover.push(*blast, voxel_size_);
  };
  for (const auto& splinter : strike.splinters) {
    const Motion motion{whole.motion.pose, {}, whole.motion.spin};
    carry_on(movers_.emplace(splinter->id, Mover{splinter, motion, whole.previous}).first->second, splinter);
  }
  if (!strike.after) return;
  carry_on(whole, strike.after);
  const bool reshaped = strike.after->bounds != strike.before->bounds;
  if (whole.shape && (reshaped || strike.after->voxels * 20 < whole.shape->voxels * 19)) whole.shape.reset();
}

void Roster::wake_beside(const Outcome& outcome) {
  std::vector<VoxelBox> holes;
  VoxelBox all;
  for (const Rubble& rubble : outcome.rubble) all = all.united(holes.emplace_back(rubble.cells.bounds(rubble.brick)));
  for (const auto& piece : outcome.detached) all = all.united(holes.emplace_back(piece->bounds));
  for (auto& [id, mover] : movers_) {
    if (mover.awake() || all.empty()) continue;
    const VoxelBox near = mover.extents(voxel_size_).grown(voxel_size_ / 2).voxels(voxel_size_);
    const auto is_near = [&](const VoxelBox& hole) { return !hole.intersection(near).empty(); };
    if (is_near(all) && std::ranges::any_of(holes, is_near)) wake(movers_, mover, voxel_size_);
  }
}

void Roster::follow(const Outcome& outcome, const Command* cause, std::vector<Crumb>& crumbs) {
  const auto* settle = std::get_if<Settle>(cause);
  const auto settled = settle ? movers_.find(settle->pose.debris) : movers_.end();
  if (settled != movers_.end() && outcome.error) {
    settled->second.leaving = false;
    settled->second.set_rest(Rest::undisturbed);
  }
  if (!settle) wake_beside(outcome);
  for (const auto& piece : outcome.detached) {
    Mover& mover = movers_.emplace(piece->id, Mover{piece}).first->second;
    if (settled != movers_.end()) mover.settlings = settled->second.settlings + 1;
    if (const auto* blast = std::get_if<Blast>(cause)) mover.push(*blast, voxel_size_);
  }
  for (const Strike& strike : outcome.struck) follow(strike, cause, crumbs);
}

void Roster::follow(const Events& events, std::vector<Crumb>& crumbs) {
  if (events.outcomes.empty()) return;
  for (const Outcome& outcome : events.outcomes) {
    const auto cause = pending_.extract(outcome.command);
    follow(outcome, cause ? &cause.mapped() : nullptr, crumbs);
  }
  const auto gone = [&](const auto& entry) { return !world_.state()->find_debris(entry.first); };
  for (auto& entry : movers_) {
    if (!gone(entry)) continue;
    if (!entry.second.leaving) wake(movers_, entry.second, voxel_size_);
    unpin(entry.second);
  }
  std::erase_if(movers_, gone);
}

}  // namespace brickyard::physics
