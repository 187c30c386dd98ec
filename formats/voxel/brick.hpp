#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "formats/voxel/cell_map.hpp"

namespace brickyard {

/// How much of a voxel's strength is gone, in 255ths. At 255 the voxel is gone, so 254 is the most that is stored.
using Damage = std::uint8_t;
inline constexpr Damage damage_limit = 254;

/// A byte for each cell of a brick.
using BrickDamage = std::array<Damage, brick_voxels>;

[[nodiscard]] BrickMask cells_of_at_least(const BrickDamage& damage, Damage least);

/// 8³ voxels. What few bricks have (several looks, anchors, damage) costs the others nothing.
class Brick {
 public:
  Brick() = default;
  Brick(const BrickMask& occupancy, CellKeys looks, CellKeys planes)
      : occupancy_(occupancy), looks_{std::move(looks)}, planes_{std::move(planes)} {}

  [[nodiscard]] const BrickMask& occupancy() const { return occupancy_; }
  /// Looks and planes mean nothing outside the occupancy.
  [[nodiscard]] const CellMap<Look>& looks() const { return looks_; }
  [[nodiscard]] const CellMap<CrackPlane>& planes() const { return planes_; }
  [[nodiscard]] bool has_anchors() const { return anchors_.value != nullptr; }
  [[nodiscard]] BrickMask anchors() const { return has_anchors() ? *anchors_.value : BrickMask{}; }
  [[nodiscard]] Damage damage(int cell) const { return damage_.value ? (*damage_.value)[cell] : 0; }
  /// The cells whose damage is not zero.
  [[nodiscard]] BrickMask damaged() const;

  /// Makes new voxels of `cells`: undamaged, with no plane and no anchor.
  void fill(const BrickMask& cells, Look look);
  void remove(const BrickMask& cells);
  /// These three leave air alone.
  void paint(const BrickMask& cells, Look look);
  void set_plane(const BrickMask& cells, CrackPlane plane);
  void add_anchors(const BrickMask& cells);
  /// Gives each of `cells`, which may be air, the look that `indices` picks from the keys of different `looks`.
  void paint(const BrickMask& cells, std::span<const std::uint64_t> looks, const CellIndices& indices) {
    looks_.keys.set(cells, looks, indices, occupancy_);
  }
  void remove_anchors(const BrickMask& cells);
  void set_planes(CellKeys planes) { planes_.keys = std::move(planes); }
  /// `cell` is occupied.
  void set_damage(int cell, Damage damage);
  /// Adds to every cell, and nothing to air. It returns the cells that reach 255, which the caller must remove.
  [[nodiscard]] BrickMask add_damage(const BrickDamage& damage);

  [[nodiscard]] std::size_t heap_bytes() const;
  /// Whether both are stored alike, which is more than holding the same voxels.
  [[nodiscard]] bool identical(const Brick& other) const;

 private:
  /// A value on the heap, or none, that is copied with its owner.
  template <class T>
  struct Rare {
    std::unique_ptr<T> value;

    Rare() = default;
    Rare(const Rare& other) : value(other.value ? std::make_unique<T>(*other.value) : nullptr) {}
    Rare(Rare&&) noexcept = default;
    Rare& operator=(Rare other) noexcept {
      value = std::move(other.value);
      return *this;
    }
    T& made() { return *(value ? value : value = std::make_unique<T>()); }
    [[nodiscard]] std::size_t heap_bytes() const { return value ? sizeof(T) : 0; }
    bool operator==(const Rare& other) const {
      return value && other.value ? *value == *other.value : value == other.value;
    }
  };

  BrickMask occupancy_;
  CellMap<Look> looks_;
  CellMap<CrackPlane> planes_;
  Rare<BrickMask> anchors_;
  Rare<BrickDamage> damage_;
};

}  // namespace brickyard
