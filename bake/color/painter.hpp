#pragma once

#include <functional>
#include <vector>

#include "bake/voxelize/voxelizer.hpp"

namespace brickyard {

/// Gives the voxels on an object's surface the colours of its triangles. Of those near a voxel, the one that would
/// be seen wins: the outermost that covers one of its open faces, or else the nearest.
class Painter {
 public:
  using Apply = std::function<void(int slot, const BrickMask& cells, Color color)>;

  /// Paints what `voxels` has just voxelized.
  void paint(const Voxelizer& voxels, const Coloring& coloring, ChunkCoord chunk, const Apply& apply);

 private:
  void find_targets(const Voxelizer& voxels);
  template <int Axis>
  void claim(const WorkTriangle& triangle, std::uint32_t number, const WorkGrid& kept);
  ColorIndex color_at(glm::ivec3 at, const Voxelizer& voxels, const Coloring& coloring, ChunkCoord chunk);

  ChunkRows targets_{};
  std::array<std::uint32_t, chunk_voxels> claims_{};  // By row and x: a score, and below it a triangle's number.
  std::vector<std::optional<Shader>> shaders_;
  struct Match {
    std::uint32_t rrggbb = ~0U;
    ColorIndex index = 0;
  };
  std::array<Match, 1 << 15> nearest_;  // Colours seen lately, and their places in the palette below.
  std::vector<Color> nearest_palette_;
};

}  // namespace brickyard
