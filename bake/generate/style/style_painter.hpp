#pragma once

#include <array>
#include <vector>

#include "bake/generate/style/style_sampler.hpp"
#include "formats/voxel/chunk.hpp"

namespace brickyard {

/// Styles the surface of one chunk. It notes each voxel's changes and makes them all at the end, so no style ever sees
/// what another has carved or added, and any number of them need no more of the margin than one.
class StylePainter {
 public:
  /// All must stay as they are until `finish`. A carve that reaches buried voxels of `spared` leaves them alone.
  void begin(ChunkCoord at, WorkGrid& solid, const WorkGrid& spared, Chunk& chunk);
  /// Styles a voxel that has an open face, within `style_reach` of the chunk. `made_with` is the look of its object.
  /// Where two want one place, the first has it. False if it leaves the chunk as it is.
  bool dress(const WorkCoord& at, StyleSampler& style, const Look& made_with);
  /// Afterwards `solid` is exact only in the chunk and one layer around it.
  void finish();

 private:
  struct Coat {
    std::uint64_t look;  // Its key.
    BrickMask cells;
  };
  struct BrickChanges {
    BrickMask carved, added, coated;
    std::array<BrickMask, 3> level;  // New surface, by the axis of its crack plane.
    std::vector<Coat> coats, veneers;
  };

  void raise(WorkCoord at, Face face, int height, const Dressing& dressing, Look made_with);
  void cut(WorkCoord at, Face face, int depth, const Dressing& dressing);
  void recolor(WorkCoord at, const Dressing& dressing);
  void coat(ChunkVoxel voxel, const Dressing& dressing, Look old);
  void mark_level(WorkCoord at, Face face);
  BrickChanges& changes_of(int slot);
  void finish_brick(int slot, const BrickChanges& changes);

  VoxelCoord origin_;
  WorkGrid* solid_ = nullptr;
  const WorkGrid* spared_ = nullptr;
  Chunk* chunk_ = nullptr;
  std::vector<WorkCoord> carved_, added_;
  bool has_marked_ = false;
  SlotMask changed_;
  std::array<BrickChanges, chunk_bricks> bricks_;
};

}  // namespace brickyard
