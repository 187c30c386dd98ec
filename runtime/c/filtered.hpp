#pragma once

#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"
#include "runtime/character/sweep.hpp"

namespace brickyard::c {

/// A world, less the debris that a filter ignores.
class Filtered {
 public:
  /// `name` is that of the argument that has the filter.
  Filtered(const WorldObject& own, const by_filter& ignore, const char* name) : world_(own.world) {
    check_reserved(ignore, name);
    if (ignore.all_debris) return;
    pieces_ = own.pieces;
    if (ignore.debris == BY_NO_DEBRIS && ignore.chip_voxels == 0) return;
    for (const PosedPiece& piece : own.pieces) {
      if (to_c(piece.debris->id) != ignore.debris && piece.debris->voxels > ignore.chip_voxels) kept_.push_back(piece);
    }
    pieces_ = kept_;
  }
  Filtered(const Filtered&) = delete;
  Filtered& operator=(const Filtered&) = delete;

  [[nodiscard]] Obstacles obstacles() const { return {world_.catalog(), world_.grid(), pieces_}; }

 private:
  const World& world_;
  std::vector<PosedPiece> kept_;
  std::span<const PosedPiece> pieces_;
};

}  // namespace brickyard::c
