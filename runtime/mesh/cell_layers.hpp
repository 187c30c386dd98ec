#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "runtime/mesh/section_cells.hpp"

namespace brickyard {

/// A bit for each cell of a section and of its margin, in layers across one axis. A word is a row along the width
/// of that axis's quads, so faces and their neighbours are found a row at a time.
class CellLayers {
 public:
  /// The most cells along a section's edge.
  static constexpr int edge = 32;
  /// The bit of a row's first cell. The margin's brick lies below it.
  static constexpr int first_bit = brick_edge;

  /// At the coarser levels a cell is set if any of its voxels is. Their margin is only the layer before and the one
  /// after; with `sealed`, a cell there is set only if its voxels cover the whole side that touches the section.
  void fill(std::span<const BrickCells> bricks, int axis, int level, bool sealed);

  /// The rows of a layer. Both layers and rows count from -1.
  [[nodiscard]] const std::uint64_t* operator[](int layer) const { return &rows_[layer + 1][brick_edge]; }

 private:
  void put_voxels(const BrickMask& turned, glm::ivec3 at);
  void put_cells(const BrickMask& turned, glm::ivec3 at, int level, bool sealed);

  alignas(64) std::array<std::array<std::uint64_t, edge + 2 * brick_edge>, edge + 2> rows_{};
};

}  // namespace brickyard
