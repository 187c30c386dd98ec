#pragma once

#include <span>
#include <vector>

#include "bake/voxelize/voxelizer.hpp"

namespace brickyard {

/// One of a chunk's surface voxels. Its cell is in the low 9 bits, its brick's place among those that have such voxels
/// in the next 9, and its slot in the next. The bits above those mean nothing.
using SurfaceVoxel = std::uint32_t;

/// Within the chunk, of one voxel or of lanes of them.
template <class Word>
Word surface_coordinate(Word voxel, int axis) {
  return (voxel >> 3 * axis & 7) | (voxel >> (15 + 3 * axis) & 56);
}

/// Decides which triangle each of a chunk's surface voxels shows. Of those near a voxel, the one that would be seen
/// wins: the outermost that covers one of its open faces, or else the nearest. Of equals it is the first.
class Claims {
 public:
  /// For the voxels and the triangles that `voxels` has just found. `kept` has the chunk's own of those voxels.
  void decide(const Voxelizer& voxels, const ChunkMask& kept);

  /// The voxels with an open face, and those that only a thin part or a sheet keeps.
  [[nodiscard]] const BrickMask& surface(int slot) const { return surface_[slot]; }
  [[nodiscard]] std::size_t triangles() const { return ends_.size(); }
  /// The voxels of one of `voxels.triangles()`. Ask only once for each. Lanes may be loaded from any of them.
  [[nodiscard]] std::span<const SurfaceVoxel> take_won_by(std::uint32_t triangle);

  /// Once a voxel has been taken, its claim may make way for a number below 2²².
  void note(SurfaceVoxel voxel, std::uint32_t number) { claims_[voxel % chunk_voxels] = ~number; }
  /// Those of one brick, by cell. A surface voxel that no triangle has won has 0.
  struct Notes {
    const std::uint32_t* claims;
    std::uint32_t operator[](int cell) const { return ~claims[cell]; }
  };
  [[nodiscard]] Notes notes(int slot) const { return {&claims_[first_claims_[slot]]}; }

 private:
  template <int Axis>
  class Bidder;

  void find_surface(const Voxelizer& voxels, const ChunkMask& kept);

  ChunkRows buried_rows_;
  ChunkMask surface_;
  std::array<std::uint32_t, chunk_bricks> first_claims_;  // By slot.
  /// The best score for each voxel, and below it that triangle's number. Only bricks with a surface take room, so that
  /// one chunk after the other uses the same part of the processor's cache.
  std::vector<std::uint32_t> claims_;
  std::vector<SurfaceVoxel> bids_;  // Of one triangle after the other, and then room for more.
  std::vector<std::size_t> ends_;   // Of each triangle's.
};

}  // namespace brickyard
