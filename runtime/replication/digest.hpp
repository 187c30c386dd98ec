#pragma once

#include <map>
#include <optional>
#include <vector>

#include "runtime/world/state.hpp"

namespace brickyard {

/// What two machines compare after the same number of commands: a hash of the voxels, the debris and its next id, and
/// the lights. Where the host has moved the debris is no part of it.
[[nodiscard]] Hash replica_hash(const WorldState& state);

/// The hashes of a state's parts, which tell where it differs from another.
struct StateDigest {
  Hash package = 0;
  std::uint64_t commands = 0;
  Hash debris = 0;  ///< With the lights.
  /// The content of each chunk that is not as in the package; nothing for one that is now air.
  std::map<ChunkCoord, std::optional<Hash>> chunks;

  [[nodiscard]] static StateDigest of(const WorldState& state);
  [[nodiscard]] Bytes encode() const;
  /// The bytes need no trust.
  [[nodiscard]] static Result<StateDigest> decode(ByteView bytes);
};

struct Divergence {
  std::vector<ChunkCoord> chunks;  ///< In order.
  bool debris = false;
};

/// Refuses digests of different packages, or taken after different numbers of commands.
[[nodiscard]] Result<Divergence> find_divergence(const StateDigest& own, const StateDigest& other);

}  // namespace brickyard
