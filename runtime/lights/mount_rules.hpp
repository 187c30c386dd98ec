#pragma once

#include <vector>

#include "runtime/debris/settle.hpp"
#include "runtime/lights/mount.hpp"
#include "runtime/world/events.hpp"

namespace brickyard {

/// Keeps lights with their fittings. It goes by what a command reports.
class MountRules {
 public:
  explicit MountRules(const Catalog& catalog);

  /// After any command that changed voxels.
  void follow(const Outcome& outcome, Mounts& mounts) const;
  /// Hands a piece's lights to the voxels that it became. It comes before `follow`, which finds those that are loose.
  /// `world` has the voxels that stay, and `loose` the others. A read that fails spoils the draft.
  static void settle(DebrisId piece, const Settled& settled, std::span<const Grid> loose, Draft& world, Mounts& mounts);
  static void discard(DebrisId piece, Mounts& mounts);

 private:
  struct Baked {
    std::uint32_t fitting;
    Mount mount;
  };

  std::multimap<int, Baked> baked_;  // By the least x of their voxels.
  int widest_ = 0;                   // Along x.
};

}  // namespace brickyard
