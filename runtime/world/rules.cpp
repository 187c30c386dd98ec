#include "runtime/world/rules.hpp"

#include <algorithm>

#include "runtime/damage/strikes.hpp"
#include "runtime/debris/settle.hpp"
#include "runtime/support/collapse.hpp"

namespace brickyard {
namespace {

Result<> carve(Demolition& demolition, const Carve& command) {
  Draft& draft = demolition.draft();
  const glm::i64vec3 chunks = chunks_in(command.box.intersection(draft.bounds())).size();
  if (chunks.x * chunks.y * chunks.z > Carve::chunks_limit) {
    return bad_input("its box is past the limit of " + std::to_string(Carve::chunks_limit) + " chunks");
  }
  draft.for_each_brick(command.box, [&](BrickCoord at) { demolition.destroy(at, BrickMask::of(command.box, at)); });
  return {};
}

VoxelSet place(Demolition& demolition, const Place& command) {
  Draft& draft = demolition.draft();
  const Material& material = draft.catalog().materials[command.look.material];
  const bool is_firm = material.form == Form::cube, anchors = is_firm && (command.anchor || material.anchor);
  VoxelSet placed;
  bricks_in(command.box).for_each([&](BrickCoord at) {
    if (is_firm) demolition.displace(at, BrickMask::of(command.box, at));
    const BrickMask cells = BrickMask::of(command.box, at) - draft.brick(at).occupancy();
    if (cells.any()) draft.fill(at, cells, command.look, anchors);
    placed.add(at, cells);
  });
  return placed;
}

Result<std::shared_ptr<const Debris>> existing(const WorldState& state, DebrisId id) {
  if (auto debris = state.find_debris(id)) return debris;
  return bad_input("its piece of debris is gone");
}

Result<> discard(WorldState& state, DebrisId id) {
  BY_TRY(const auto debris, existing(state, id));
  std::erase(state.debris, debris);
  state.motions.erase(id);
  MountRules::discard(id, state.mounts);
  return {};
}

}  // namespace

Result<> Rules::change_voxels(const Command& command, WorldState& state, Effects& effects, Outcome& outcome) const {
  Draft draft(state.ledger);
  Demolition demolition(draft);
  Strikes strikes(state, strengths_);
  Settled added;
  if (const auto* shot = std::get_if<Shot>(&command)) strikes.shoot(demolition, *shot, stamps_);
  if (const auto* blast = std::get_if<Blast>(&command)) strikes.explode(demolition, *blast);
  if (const auto* box = std::get_if<Carve>(&command)) BY_CHECK(carve(demolition, *box));
  if (const auto* box = std::get_if<Place>(&command)) added.placed = place(demolition, *box);
  const auto* settling = std::get_if<Settle>(&command);
  if (settling) {
    BY_TRY(const auto debris, existing(state, settling->pose.debris));
    BY_TRY(added, settle(demolition, *debris, *settling));
  }
  std::vector<Grid> pieces = collapse(draft, demolition.take_cut(), added.placed);
  demolition.uproot(pieces);
  std::ranges::move(added.unsupported, std::back_inserter(pieces));
  Mounts landed = settling ? state.mounts : Mounts();
  if (settling) MountRules::settle(settling->pose.debris, added, pieces, draft, landed);
  BY_CHECK(draft.commit(state.ledger, effects.updates, effects.dirty));

  // Nothing is read from here on, so nothing fails.

  demolition.report(outcome);
  outcome.placed = added.placed.count();
  for (const Grid& piece : pieces) {
    state.debris.push_back(make_debris(DebrisId{state.debris_made++}, piece, draft.catalog()));
    outcome.detached.push_back(state.debris.back());
  }
  outcome.struck = strikes.commit();
  if (settling) state.mounts = std::move(landed);
  mounts_.follow(outcome, state.mounts);
  return settling ? discard(state, settling->pose.debris) : Result<>();
}

void Rules::apply(const Command& command, WorldState& state, Effects& effects) const {
  Outcome outcome{.command = CommandId{state.commands++}};
  const auto* gone = std::get_if<Discard>(&command);
  const auto* settling = std::get_if<Settle>(&command);
  if (gone || settling) outcome.lacked_piece = !state.find_debris(gone ? gone->debris : settling->pose.debris);
  Result<> done = gone ? discard(state, gone->debris) : change_voxels(command, state, effects, outcome);
  if (!done) outcome.error = std::move(done).error();
  effects.outcomes.push_back(std::move(outcome));
}

}  // namespace brickyard
