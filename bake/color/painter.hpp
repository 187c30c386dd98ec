#pragma once

#include <vector>

#include "bake/color/color_matcher.hpp"
#include "bake/voxelize/voxelizer.hpp"
#include "formats/voxel/chunk.hpp"

namespace brickyard {

/// Gives the voxels on an object's surface the colours of its triangles. Of those near a voxel, the one that would
/// be seen wins: the outermost that covers one of its open faces, or else the nearest.
class Painter {
 public:
  /// Paints those of the chunk's voxels that `voxels` has just found.
  void paint(const Voxelizer& voxels, const Coloring& coloring, MaterialId material,
             std::span<const SurfaceMaterial> surfaces, ChunkCoord at, Chunk& chunk);

 private:
  void find_targets(const Voxelizer& voxels);
  template <int Axis>
  void claim(const WorkTriangle& triangle, std::uint32_t number, const WorkGrid& kept);

  ChunkRows targets_{};
  ChunkMask target_bricks_{};
  /// By slot and cell: a score, and below it a triangle's number.
  std::array<std::array<std::uint32_t, brick_voxels>, chunk_bricks> claims_{};
  std::vector<std::optional<Shader>> shaders_;
  ColorMatcher matcher_;
};

}  // namespace brickyard
