#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

#include "runtime/mesh/section_cells.hpp"

namespace brickyard {

/// What a face shows: its look or its veneer's, and its voxel's damage. Faces merge only if theirs are equal.
struct Paint {
  std::uint64_t key;

  [[nodiscard]] static constexpr Paint of(std::uint64_t look_key, Damage damage = 0) {
    return {look_key | std::uint64_t{damage} << 56};
  }
  [[nodiscard]] constexpr Look look() const { return from_key<Look>(key); }
  [[nodiscard]] constexpr Damage damage() const { return static_cast<Damage>(key >> 56); }
  friend constexpr bool operator==(Paint, Paint) = default;
};

/// The paints of one brick's faces.
class BrickPaints {
 public:
  void read(const Chunk& chunk, int slot);

  /// The paint of all faces that point one way, if it is plain that they have only one.
  [[nodiscard]] std::optional<Paint> only(Face face) const {
    return index_mask_ == 0 && !special_.contains(face) ? std::optional(Paint::of(*palette_)) : std::nullopt;
  }
  /// `at` is within the brick.
  [[nodiscard]] Paint of_voxel(glm::ivec3 at, Face face) const {
    if (special_.contains(face)) return of_special(index_of(at), face);
    return Paint::of(palette_[indices_[index_of(glm::ivec3(at.y, at.z, at.x)) & index_mask_]]);
  }
  /// That of the outermost of `drawn` within the coarse cell that starts at `first`, without its damage.
  [[nodiscard]] Paint of_cell(glm::ivec3 first, int level, Face face, const BrickMask& drawn) const;

 private:
  [[nodiscard]] Paint of_special(int cell, Face face) const;

  const std::uint64_t* palette_ = nullptr;
  int index_mask_ = 0;  // Zero for a brick of one look, which so needs only one index.
  FaceSet special_;     // Where the indices do not tell all.
  const Brick* brick_ = nullptr;
  std::span<const VeneerPatch> veneers_;
  std::array<std::uint8_t, brick_voxels> indices_{};  // Into the palette, at y + 8z + 64x.
};

/// Makes quads that face one way.
struct QuadMaker {
  Facing facing;
  int level;
  const std::uint16_t* textures;  ///< By material.

  /// The quad is written as two words, which is much quicker than a byte at a time.
  void make(Quad& quad, glm::ivec3 voxel, glm::ivec2 size, int occlusion, Paint paint) const {
    const auto material = static_cast<std::uint64_t>(paint.look().material);
    const std::uint32_t place = voxel.x | voxel.y << 8 | voxel.z << 16 | static_cast<int>(facing) << 24;
    const std::uint32_t shape = size.x | size.y << 8 | occlusion << 16 | paint.damage() << 24;
    const std::uint32_t color = __builtin_bswap32(static_cast<std::uint32_t>(paint.key << 8)) | level << 24;
    const std::uint64_t low = place | std::uint64_t{shape} << 32;
    const std::uint64_t high = color | material << 32 | std::uint64_t{textures[material]} << 48;
    std::memcpy(static_cast<void*>(&quad), &low, sizeof low);
    std::memcpy(reinterpret_cast<char*>(&quad) + sizeof low, &high, sizeof high);
  }
};

/// The paints of a section's faces.
class SectionPaints {
 public:
  explicit SectionPaints(const MaterialTable& materials);

  void read(const Chunk& chunk, const MeshSection& section);
  /// At the coarser levels, tells which voxels the next faces stand for.
  void set_drawn(std::span<const BrickCells> bricks);

  [[nodiscard]] int level() const { return level_; }
  /// The paint of all faces that point one way, if it is plain that they have only one.
  [[nodiscard]] std::optional<Paint> only(Face face) const { return only_[index_of(face)]; }
  /// Voxels and cells count from the section's origin.
  [[nodiscard]] Paint of_voxel(glm::ivec3 at, Face face) const {
    return bricks_[index_of(at >> 3)].of_voxel(at & 7, face);
  }
  [[nodiscard]] Paint of_cell(glm::ivec3 cell, Face face) const {
    const glm::ivec3 first = cell << level_;
    const int slot = index_of(first >> 3);
    return bricks_[slot].of_cell(first & 7, level_, face, drawn_[slot]);
  }

  [[nodiscard]] QuadMaker maker(Facing facing) const {
    return {facing, level_, textures_[static_cast<std::size_t>(facing)].data()};
  }

 private:
  std::array<std::vector<std::uint16_t>, 8> textures_;  // By facing and material.
  int level_ = 0;
  std::array<std::optional<Paint>, 6> only_;
  std::array<BrickPaints, chunk_bricks> bricks_;  // By slot, counted from the section's origin.
  std::array<BrickMask, chunk_bricks> drawn_;
};

}  // namespace brickyard
