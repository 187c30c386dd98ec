#pragma once

#include <span>
#include <utility>
#include <vector>

#include "runtime/support/cut.hpp"

namespace brickyard {

/// The damage that removes a whole voxel.
inline constexpr int full_damage = damage_limit + 1;

/// Damages and removes the voxels of a draft, and keeps account of what went.
class Demolition {
 public:
  explicit Demolition(Draft& draft) : draft_(draft) {}

  [[nodiscard]] Draft& draft() { return draft_; }
  /// Leaves air alone.
  void destroy(BrickCoord at, BrickMask cells);
  /// Adds to the damage of solid voxels, and destroys those that reach `full_damage`. Harm to air must be zero.
  void harm(BrickCoord at, const BrickDamage& harm);
  void harm(VoxelCoord at, int damage);

  /// Destroys the fluids and billboards among `cells`, for firm voxels to take their place.
  void displace(BrickCoord at, const BrickMask& cells) { destroy(at, cells - draft_.firm(at)); }
  /// Destroys the plants that stood on what it has removed, or on these pieces.
  void uproot(std::span<const Grid> detached);

  [[nodiscard]] Cut take_cut() { return std::exchange(cut_, {}); }
  /// Hands over what was removed.
  void report(Outcome& outcome);
  [[nodiscard]] std::vector<Rubble> take_rubble() { return std::move(rubble_); }

 private:
  Draft& draft_;
  Cut cut_;
  std::vector<Rubble> rubble_;
};

}  // namespace brickyard
