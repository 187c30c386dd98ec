#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/world/grid.hpp"

namespace brickyard {

/// The voxels of a small piece: two bytes for each cell of its bounds, and a word of occupancy for each block of 4³.
/// It holds no anchors.
class VoxelArray {
 public:
  static constexpr int cells_limit = 4096, block_edge = 4;

  /// Nothing if the grid's bounds have too many cells, or its voxels more kinds than a byte tells apart.
  [[nodiscard]] static std::optional<VoxelArray> of(const Grid& grid);

  [[nodiscard]] const VoxelBox& bounds() const { return bounds_; }
  [[nodiscard]] bool solid(VoxelCoord at) const {
    return bounds_.contains(at) && (blocks_[block_of(at - bounds_.min)] & bit_of(at - bounds_.min)) != 0;
  }
  [[nodiscard]] std::optional<Voxel> voxel(VoxelCoord at) const;
  /// `at` is solid.
  [[nodiscard]] std::optional<Look> veneer(VoxelCoord at, Face face) const;
  [[nodiscard]] Grid grid() const;
  [[nodiscard]] std::size_t heap_bytes() const;

 private:
  struct Kind {
    Look look;
    CrackPlane plane;
    friend bool operator==(const Kind&, const Kind&) = default;
  };
  struct Cell {
    std::uint8_t kind = 0;
    Damage damage = 0;
  };
  struct Veneer {
    std::uint16_t cell = 0;
    Face face = Face::pos_x;
    std::uint8_t kind = 0;
  };

  [[nodiscard]] int block_of(glm::ivec3 offset) const {
    const glm::ivec3 blocks = (bounds_.size() + (block_edge - 1)) >> 2, block = offset >> 2;
    return block.x + blocks.x * (block.y + blocks.y * block.z);
  }
  static std::uint64_t bit_of(glm::ivec3 offset) {
    return std::uint64_t{1} << ((offset.x & 3) | (offset.y & 3) << 2 | (offset.z & 3) << 4);
  }
  [[nodiscard]] std::uint16_t cell_at(VoxelCoord at) const;
  std::uint8_t kind_of(const Kind& kind);

  VoxelBox bounds_;
  std::vector<std::uint64_t> blocks_;
  std::vector<Cell> cells_;
  std::vector<Kind> kinds_;
  std::vector<Veneer> veneers_;  // In order of cell.
};

}  // namespace brickyard
