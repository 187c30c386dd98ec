#pragma once

#include <unordered_map>

#include "formats/voxel/brick_mask.hpp"
#include "runtime/preview/gpu/heap.hpp"
#include "runtime/preview/layout.hpp"

namespace brickyard::preview {

/// 8³ chunks.
using SectorCoord = Coord<9>;

/// Takes the first pages of an empty heap for the sector of air that all tables share.
[[nodiscard]] std::optional<Pages> place_air_sector(Heap& heap);

/// Says where in a heap each chunk of one volume is. Only sectors that hold chunks take room, under a dense root.
class SectorTable {
 public:
  /// The root reaches this many sectors from the viewer.
  static constexpr int reach = 48;

  /// Makes the root cover the part of `bounds` that is within reach. False if it does not fit.
  [[nodiscard]] bool cover(Heap& heap, const VoxelBox& bounds, VoxelCoord viewer);
  [[nodiscard]] bool covers(ChunkCoord at) const { return window_.contains(regrid<9>(at)); }
  /// Whether some of the bounds are out of reach.
  [[nodiscard]] bool partial() const { return partial_; }

  /// The root covers the chunk. False if its sector does not fit.
  [[nodiscard]] bool set(Heap& heap, ChunkCoord at, std::uint32_t word);
  void clear(ChunkCoord at);
  /// Writes what has changed. All chunks that the root does not cover have been cleared.
  void commit();

  /// The volume's bounds and root, for voxels counted from a sector's corner.
  [[nodiscard]] layout::Volume volume(SectorCoord origin) const;

 private:
  struct Sector {
    Pages pages;
    SlotMask filled;
    std::array<std::uint32_t, chunk_bricks> words{};
    bool changed = true;
  };

  std::unordered_map<SectorCoord, Sector> sectors_;
  Box<SectorCoord> window_;
  VoxelBox bounds_;
  Pages root_;
  bool root_changed_ = false, partial_ = false;
};

}  // namespace brickyard::preview
