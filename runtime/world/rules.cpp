#include "runtime/world/rules.hpp"

#include <algorithm>

#include "runtime/damage/blast.hpp"
#include "runtime/damage/demolition.hpp"
#include "runtime/damage/shot.hpp"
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

VoxelSet place(Draft& draft, const Place& command) {
  const bool anchors = command.anchor || draft.catalog().materials[command.look.material].anchor;
  VoxelSet placed;
  bricks_in(command.box).for_each([&](BrickCoord at) {
    const BrickMask cells = BrickMask::of(command.box, at) - draft.brick(at).occupancy();
    if (cells.any()) draft.fill(at, cells, command.look, anchors);
    placed.add(at, cells);
  });
  return placed;
}

Result<> discard(WorldState& state, DebrisId id) {
  const auto found = std::ranges::lower_bound(state.debris, id, {}, &Debris::id);
  if (found == state.debris.end() || (*found)->id != id) {
    return bad_input("there is no debris " + std::to_string(static_cast<std::uint64_t>(id)));
  }
  state.debris.erase(found);
  return {};
}

}  // namespace

Result<> Rules::change_voxels(const Command& command, WorldState& state, Effects& effects, Outcome& outcome) const {
  Draft draft(state.ledger);
  Demolition demolition(draft);
  VoxelSet placed;
  if (const auto* shot = std::get_if<Shot>(&command)) shoot(demolition, *shot, strengths_, stamps_);
  if (const auto* blast = std::get_if<Blast>(&command)) explode(demolition, *blast, strengths_);
  if (const auto* box = std::get_if<Carve>(&command)) BY_CHECK(carve(demolition, *box));
  if (const auto* box = std::get_if<Place>(&command)) placed = place(draft, *box);
  std::vector<Grid> pieces = collapse(draft, demolition.take_cut(), placed);
  BY_CHECK(draft.commit(state.ledger, effects.updates, effects.dirty));

  demolition.report(outcome);
  outcome.placed = placed.count();
  for (Grid& piece : pieces) {
    const DebrisId id{state.debris_made++};
    state.debris.push_back(make_debris(id, std::move(piece), state.ledger.package().catalog()));
    outcome.detached.push_back(state.debris.back());
  }
  return {};
}

void Rules::apply(const Command& command, WorldState& state, Effects& effects) const {
  Outcome outcome{.command = CommandId{state.commands++}};
  const auto* gone = std::get_if<Discard>(&command);
  Result<> done = gone ? discard(state, gone->debris) : change_voxels(command, state, effects, outcome);
  if (!done) outcome.error = std::move(done).error();
  effects.outcomes.push_back(std::move(outcome));
}

}  // namespace brickyard
