#pragma once

#include <map>
#include <memory>
#include <vector>

#include "runtime/debris/posed_piece.hpp"
#include "runtime/lights/mount.hpp"
#include "runtime/world/ledger.hpp"

namespace brickyard {

/// All that a package and some commands lead to, whatever is resident. A copy is cheap and shares the voxels.
struct WorldState {
  /// The untouched level, whose only debris is its loose assets.
  explicit WorldState(std::shared_ptr<const Package> package, std::shared_ptr<Swap> swap = temporary_swap());

  /// Null if there is no such piece.
  [[nodiscard]] std::shared_ptr<const Debris> find_debris(DebrisId id) const;
  /// All debris, where `motions` has it.
  [[nodiscard]] std::vector<PosedPiece> pieces() const;

  Ledger ledger;
  std::vector<std::shared_ptr<const Debris>> debris;  ///< In order of id.
  std::uint64_t commands = 0;                         ///< How many were applied, or failed.
  std::uint64_t debris_made = 0;
  Mounts mounts;
  /// The host's note of how pieces move, for a save to keep. No command's effect depends on it. A piece with no entry
  /// is awake where it broke off.
  std::map<DebrisId, Motion> motions;
};

}  // namespace brickyard
