#include "runtime/replication/repair.hpp"

#include "runtime/replication/message.hpp"
#include "runtime/save/save.hpp"

namespace brickyard {
namespace {

WorldState untouched_state(const WorldState& state) {
  const Ledger& ledger = state.ledger;
  return WorldState({ledger.pager(), &ledger.package()});  // The pager holds the package.
}

/// Makes some chunks of a ledger what they are in another.
Result<> copy_chunks(const Ledger& from, std::span<const ChunkCoord> chunks, Ledger& to, Effects& effects) {
  std::map<ChunkCoord, ChunkChange> changes;
  for (const ChunkCoord at : chunks) {
    // A neighbour's part of the support graph lists its contacts with this chunk, so it is to be found again.
    for (const Face face : all_faces) {
      const ChunkCoord next = at + normal_of(face);
      BY_TRY(const ChunkRecord record, to.find(next));
      if (record.air()) continue;
      changes.try_emplace(next, record.change ? *record.change : ChunkChange{next}).first->second.support = nullptr;
    }
    BY_TRY(const ChunkRecord before, to.find(at));
    BY_TRY(const ChunkRecord after, from.find(at));
    BY_TRY(const auto chunk, after.load());
    changes[at] = {at, true, after.grounded(), before.base(), chunk ? to.pager()->keep(chunk) : nullptr};
    effects.updates.push_back({at, chunk, before.air(), chunk ? chunk->memory_bytes() : 0});
    cover<5>(voxels_of(at).grown(1)).for_each([&](SectionCoord section) { effects.dirty.push_back(section); });
  }
  std::vector<ChunkChange> list;
  for (auto& [at, change] : changes) list.push_back(std::move(change));
  to.write(std::move(list), from.voxels(), to.bounds().united(from.bounds()));
  return {};
}

}  // namespace

// A repair is a list of chunks, and the save of a state in which no others have changed.
Result<Bytes> write_repair(const WorldState& truth, const Divergence& divergence) {
  ByteWriter out = begin_message(repair_message);
  out.varint(divergence.debris);
  out.varint(divergence.chunks.size());
  std::vector<ChunkChange> changes;
  for (const ChunkCoord at : divergence.chunks) {
    write_coord(out, at);
    if (const ChunkChange* change = truth.ledger.change(at)) changes.push_back(*change);
  }
  WorldState part = truth;
  part.ledger = untouched_state(truth).ledger;
  part.ledger.write(std::move(changes), truth.ledger.voxels(), truth.ledger.bounds());
  if (!divergence.debris) {
    part.debris.clear();
    part.motions.clear();
    part.mounts.clear();
  }
  MemorySink save;
  BY_CHECK(write_save(part, save));
  out.text(text_of(save.take()));
  out.put(hash_of(out.view()));
  return out.take();
}

Result<> apply_repair(World& world, ByteView repair) {
  ByteReader in(repair);
  BY_TRY(const std::uint64_t kind, open_message(in));
  in.require(kind == repair_message);
  const bool has_debris = in.below<bool>(2);
  std::vector<ChunkCoord> chunks(in.count(12));
  for (ChunkCoord& at : chunks) at = read_coord<6>(in);
  const ByteView save = in.raw(in.count());
  const auto checksum = in.get<Hash>();
  if (!in.finished() || checksum != hash_of(repair.first(repair.size() - sizeof checksum))) {
    return damaged("these bytes are no repair");
  }

  WorldState state = *world.state();
  BY_TRY(WorldState part, read_save(open_memory({save.begin(), save.end()}, "the repair"), untouched_state(state)));
  if (world.changing()) return bad_input("a repair must wait until the commands before it have shown");
  if (part.commands != state.commands) {
    return bad_input("the repair was made after " + std::to_string(part.commands) +
                     " commands, and this world is after " + std::to_string(state.commands));
  }
  Effects effects;
  BY_CHECK(copy_chunks(part.ledger, chunks, state.ledger, effects));
  if (has_debris) {
    state.debris = std::move(part.debris);
    state.debris_made = part.debris_made;
    state.motions = std::move(part.motions);
    state.mounts = std::move(part.mounts);
  }
  world.amend(std::move(state), std::move(effects));
  return {};
}

}  // namespace brickyard
