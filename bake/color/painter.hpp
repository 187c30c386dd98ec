#pragma once

#include <unordered_map>
#include <vector>

#include "bake/color/claims.hpp"
#include "bake/color/color_matcher.hpp"
#include "formats/voxel/chunk.hpp"

namespace brickyard {

/// Gives the voxels on an object's surface the looks of the triangles that they show. It goes triangle by triangle to
/// find the looks, and then brick by brick to store them.
class Painter {
 public:
  /// Paints those of the chunk's voxels that `voxels` has just found, which are also in `kept`.
  void paint(const Voxelizer& voxels, const ChunkMask& kept, const Coloring& coloring, MaterialId material,
             std::span<const SurfaceMaterial> surfaces, ChunkCoord at, Chunk& chunk);

 private:
  /// Numbers the looks of one call from 1, as they come.
  class LookNumbers {
   public:
    void start(std::span<const Color> palette);
    [[nodiscard]] std::uint32_t of(ColorIndex color, MaterialId material) {
      const Latest latest = latest_[color];
      return latest.material == static_cast<int>(material) ? latest.number : find(color, material);
    }
    [[nodiscard]] std::span<const std::uint64_t> keys() const { return keys_; }

   private:
    struct Latest {
      std::uint32_t number = 0;
      int material = -1;
    };
    [[nodiscard]] std::uint32_t find(ColorIndex color, MaterialId material);

    std::span<const Color> palette_;
    std::vector<Latest> latest_;  // By colour.
    std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
    std::vector<std::uint64_t> keys_;
  };

  void shade(std::span<const SurfaceVoxel> voxels, const Shader& shader, MaterialId material, MaterialId patch);
  void store_looks(Chunk& chunk) const;

  Claims claims_;  // Its notes are numbers of looks.
  ColorMatcher matcher_;
  LookNumbers looks_;
};

}  // namespace brickyard
