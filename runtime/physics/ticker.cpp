#include "runtime/physics/ticker.hpp"

#include <algorithm>

#include "runtime/physics/roster.hpp"
#include "runtime/query/firm_ray.hpp"

namespace brickyard::physics {
namespace {

constexpr double tick_seconds = 1.0 / Simulation::ticks_per_second;

}  // namespace

/// In metres: more than any of its points moves in a tick, though a blow may speed one end up.
double Ticker::reach_of(const Mover& mover) const {
  return 1.5 * (mover.speed(voxel_size_) + glm::length(gravity_) * tick_seconds) * tick_seconds + voxel_size_ / 2;
}

Participant Ticker::enlist(Mover& mover, PhaseTimes& times) {
  const PhaseTimer timer(times.pieces);
  if (!mover.shape) mover.make_shape(world_.catalog(), ++shapes_made_);
  return {mover.debris.get(), mover.shape->parts, mover.shape->version, &mover.motion};
}

/// False if the piece could reach a chunk that is not resident.
bool Ticker::find_contacts(const Mover& mover, Participant& participant) {
  const double reach = reach_of(mover);
  const MaterialTable& materials = world_.catalog().materials;
  std::vector<VoxelBox> near;
  if (!boxes_.find(world_.grid(), materials, mover.extents(voxel_size_).grown(reach).voxels(voxel_size_), near)) {
    return false;
  }
  const Pose pose{mover.motion.pose.axes, mover.motion.pose.position / voxel_size_};
  BoxContacts contacts(world_.grid(), materials, *mover.debris, pose, reach / voxel_size_);
  for (const Polytope& part : participant.parts) contacts.add(part, near);
  participant.contacts = contacts.thinned();
  return true;
}

/// A far heavier piece can press one through a floor in spite of its contacts. It is put back.
void Ticker::keep_out_of_the_world(Mover& mover) const {
  if (!mover.shape->heart) return;
  const glm::dvec3 from = mover.previous.to_world(*mover.shape->heart);
  const glm::dvec3 way = mover.motion.pose.to_world(*mover.shape->heart) - from;
  const RayHit hit =
      cast_firm_ray(world_.grid(), world_.catalog().materials, {from / voxel_size_, way / voxel_size_, 1});
  if (hit && hit.distance > 0) mover.motion = {mover.previous};
}

void Ticker::tick(Movers& movers, PhaseTimes& times) {
  std::vector<Participant> participants;
  std::vector<Mover*> enlisted;
  std::vector<Extents> swept;
  for (auto& [id, mover] : movers) {
    mover.previous = mover.motion.pose;
    if (mover.motion.rest == Rest::asleep) ++mover.slept;
    if (!mover.active) continue;
    mover.limit_speed(voxel_size_);
    Participant participant = enlist(mover, times);
    if (const PhaseTimer timer(times.contacts); !find_contacts(mover, participant)) continue;
    participants.push_back(std::move(participant));
    enlisted.push_back(&mover);
    swept.push_back(mover.extents(voxel_size_).grown(reach_of(mover)));
  }
  for (auto& [id, mover] : movers) {
    if (mover.awake() || swept.empty()) continue;
    const Extents own = mover.extents(voxel_size_);
    if (std::ranges::none_of(swept, [&](const Extents& other) { return other.overlaps(own); })) continue;
    participants.push_back(enlist(mover, times));
    enlisted.push_back(&mover);
  }

  const PhaseTimer timer(times.dynamics);
  std::vector<bool> fast(enlisted.size());
  for (std::size_t index = 0; index < swept.size(); ++index) fast[index] = enlisted[index]->rouses(voxel_size_);
  for (const auto& [one, other] : dynamics_.advance(participants, tick_seconds)) {
    Mover& slower = *enlisted[std::max(one, other)];
    if (slower.motion.rest == Rest::undisturbed || (!slower.awake() && fast[std::min(one, other)])) {
      wake(movers, slower, voxel_size_, enlisted[std::min(one, other)]->age);
    }
  }
  for (Mover* mover : std::span(enlisted).first(swept.size())) {
    keep_out_of_the_world(*mover);
    if (mover->comes_to_rest(voxel_size_)) mover->set_rest(Rest::asleep);
  }
}

}  // namespace brickyard::physics
