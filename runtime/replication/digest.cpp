#include "runtime/replication/digest.hpp"

#include <algorithm>
#include <iterator>

#include "runtime/replication/message.hpp"

namespace brickyard {
namespace {

/// With the lights, which may ride on it.
Hash hash_of_debris(const WorldState& state) {
  const MaterialTable& materials = state.ledger.package().catalog().materials;
  ByteWriter out;
  out.put(state.debris_made);
  for (const auto& debris : state.debris) {
    const Grid grid = debris->grid();
    Hash voxels = 0;
    for (const ChunkCoord at : grid.resident()) {
      voxels += state_term(at, hash_of(encode_chunk(*grid.find(at).chunk, materials)));
    }
    out.put(static_cast<std::uint64_t>(debris->id));
    out.put(voxels);
    for (const DebrisId ancestor : debris->ancestors) out.put(static_cast<std::uint64_t>(ancestor));
  }
  if (!state.mounts.empty()) write_mounts(out, state.mounts);
  return hash_of(out.view());
}

}  // namespace

Hash replica_hash(const WorldState& state) { return state.ledger.hash() + hash_of_debris(state); }

StateDigest StateDigest::of(const WorldState& state) {
  StateDigest digest{state.ledger.package().info().identity, state.commands, hash_of_debris(state)};
  for (const RegionCoord region : state.ledger.regions()) {
    for (const ChunkChange& change : state.ledger.changes(region)) {
      const std::optional<Hash> content = change.voxels ? std::optional(change.voxels->content()) : std::nullopt;
      if (content != change.base) digest.chunks.emplace(change.at, content);
    }
  }
  return digest;
}

Bytes StateDigest::encode() const {
  ByteWriter out = begin_message(digest_message);
  out.put(package);
  out.varint(commands);
  out.put(debris);
  out.varint(chunks.size());
  for (const auto& [at, content] : chunks) {
    write_coord(out, at);
    out.varint(content.has_value());
    if (content) out.put(*content);
  }
  return out.take();
}

Result<StateDigest> StateDigest::decode(ByteView bytes) {
  ByteReader in(bytes);
  BY_TRY(const std::uint64_t kind, open_message(in));
  in.require(kind == digest_message);
  StateDigest digest{in.get<Hash>(), in.varint(), in.get<Hash>()};
  for (std::size_t left = in.count(13); left > 0; --left) {
    std::optional<Hash>& content = digest.chunks[read_coord<6>(in)];
    if (in.below<bool>(2)) content = in.get<Hash>();
  }
  if (!in.finished()) return damaged("these bytes are no digest");
  return digest;
}

Result<Divergence> find_divergence(const StateDigest& own, const StateDigest& other) {
  if (own.package != other.package) return bad_input("the digest is of another package");
  if (own.commands != other.commands) {
    return bad_input("the digest was taken after " + std::to_string(other.commands) +
                     " commands, and this state after " + std::to_string(own.commands));
  }
  std::vector<std::pair<ChunkCoord, std::optional<Hash>>> unshared;
  std::ranges::set_symmetric_difference(own.chunks, other.chunks, std::back_inserter(unshared));
  Divergence divergence{.debris = own.debris != other.debris};
  for (const auto& [at, content] : unshared) {
    if (divergence.chunks.empty() || divergence.chunks.back() != at) divergence.chunks.push_back(at);
  }
  return divergence;
}

}  // namespace brickyard
