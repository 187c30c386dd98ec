#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "runtime/mesh/section_cells.hpp"

namespace brickyard {

/// What a face shows: its look or its veneer's, and its voxel's damage. Faces merge only if theirs are equal.
struct Paint {
  std::uint64_t key = 0;

  [[nodiscard]] static constexpr Paint of(std::uint64_t look_key, Damage damage) { return {look_key << 8 | damage}; }
  [[nodiscard]] constexpr Look look() const { return from_key<Look>(key >> 8); }
  [[nodiscard]] constexpr Damage damage() const { return static_cast<Damage>(key); }
  friend constexpr bool operator==(Paint, Paint) = default;
};

/// The paints of one brick's faces.
class BrickPaints {
 public:
  BrickPaints() = default;
  BrickPaints(const Chunk& chunk, int slot);

  /// Whether all faces that point one way have one paint, as in most of a building.
  [[nodiscard]] bool plain(Face face) const { return !varied_.contains(face); }
  [[nodiscard]] Paint plain_paint() const { return plain_; }

  [[nodiscard]] Paint of_voxel(int cell, Face face) const {
    for (const VeneerPatch& patch : veneers_) {
      if (patch.face == face && patch.cells.test(cell)) return Paint::of(patch.look.key(), brick_->damage(cell));
    }
    return Paint::of(brick_->looks().keys.at(cell), brick_->damage(cell));
  }
  /// That of the outermost of `drawn` within the coarse cell that starts at `first`, without its damage.
  [[nodiscard]] Paint of_cell(int first, int level, Face face, const BrickMask& drawn) const;

 private:
  const Brick* brick_ = nullptr;
  std::span<const VeneerPatch> veneers_;
  Paint plain_;
  FaceSet varied_;
};

}  // namespace brickyard
