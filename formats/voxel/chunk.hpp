#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "formats/voxel/brick.hpp"
#include "formats/voxel/chunk_mask.hpp"
#include "formats/voxel/veneer_map.hpp"

namespace brickyard {

/// All that one voxel is, veneers aside.
struct Voxel {
  Look look;
  CrackPlane plane;
  Damage damage = 0;
  bool anchor = false;
  friend bool operator==(const Voxel&, const Voxel&) = default;
};

/// What some chunks hold, added up.
struct Totals {
  std::uint64_t voxels = 0, bricks = 0, chunks = 0, veneers = 0, anchors = 0;
  VoxelBox bounds;

  Totals& operator+=(const Totals& other);
  friend bool operator==(const Totals&, const Totals&) = default;
};

/// 64³ voxels. An empty brick costs two bytes, and slots may share one brick until either is changed.
class Chunk {
 public:
  Chunk();

  [[nodiscard]] bool empty() const { return filled_.none(); }
  /// The slots whose bricks hold voxels.
  [[nodiscard]] const SlotMask& filled() const { return filled_; }
  /// Any slot's brick, empty or not. The reference lasts until the chunk changes.
  [[nodiscard]] const Brick& brick(int slot) const { return pool_[slots_[slot]]; }
  /// Slots of one number share a brick. The empty brick is 0.
  [[nodiscard]] int brick_number(int slot) const { return slots_[slot]; }
  [[nodiscard]] const BrickMask& occupancy(int slot) const { return brick(slot).occupancy(); }
  [[nodiscard]] bool solid(ChunkVoxel at) const { return occupancy(at.slot).test(at.cell); }
  [[nodiscard]] std::optional<Voxel> voxel(ChunkVoxel at) const;
  [[nodiscard]] const VeneerMap& veneers() const { return veneers_; }
  void copy_occupancy(ChunkMask& into) const;
  [[nodiscard]] Totals totals(ChunkCoord at) const;
  [[nodiscard]] std::size_t memory_bytes() const;

  /// Replaces a slot's brick, and strips its veneers.
  void put(int slot, Brick brick);
  /// Makes new voxels of `cells`: undamaged, with no plane, anchor or veneer.
  void fill(int slot, const BrickMask& cells, Look look);
  void set(ChunkVoxel at, const Voxel& voxel);
  /// Veneers go with their voxels.
  void remove(int slot, const BrickMask& cells);
  /// The brick of a filled slot, for changes that leave its occupancy alone.
  [[nodiscard]] Brick& edit(int slot) { return own(slot); }
  /// Leaves air alone.
  void put_veneer(VeneerPatch patch);

  /// Lets identical bricks share their memory, and gives back what is spare.
  void compact();

 private:
  Brick& own(int slot);
  void release(int slot);

  std::array<std::uint16_t, chunk_bricks> slots_{};
  SlotMask filled_;
  std::vector<Brick> pool_;
  std::vector<std::uint16_t> users_;  // Of each brick in the pool.
  std::vector<std::uint16_t> spare_;  // The bricks with no users.
  VeneerMap veneers_;
};

}  // namespace brickyard
