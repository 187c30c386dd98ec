#include "runtime/mesh/cell_layers.hpp"

#include <cstring>

#include "formats/io/processor.hpp"
#include "runtime/mesh/transpose.hpp"

namespace brickyard {
namespace {

constexpr int inner_bricks = CellLayers::edge / brick_edge;

/// The mask with z and `axis` exchanged, so that each word is a layer across `axis`.
BrickMask turned(BrickMask mask, int axis) {
  if (axis == 0) exchange_with_x(mask.words);
  if (axis == 1) exchange_with_y(mask.words);
  return mask;
}

/// Of a layer of 8 x 8 voxels, a byte for each row of cells with a bit for each cell that has any. The rows stay
/// in the bytes of their first voxels.
std::uint64_t coarsened(std::uint64_t layer, int level) {
  for (int step = 1; step < 1 << level; step *= 2) {
    layer |= layer >> 8 * step;
    layer = (layer | layer >> 1) & 0x5555555555555555;
    layer = (layer | layer >> 1) & 0x3333333333333333;
    layer = (layer | layer >> 2) & 0x0f0f0f0f0f0f0f0f;
  }
  return layer;
}

}  // namespace

void CellLayers::fill(std::span<const BrickCells> bricks, int axis, int level, bool sealed) {
  std::memset(rows_.data(), 0, sizeof rows_);
  with_best_instructions([&] {
    for (const BrickCells& brick : bricks) {
      const glm::ivec3 at(brick.at[width_axis(axis)], brick.at[height_axis(axis)], brick.at[axis]);
      if (level == 0) {
        put_voxels(turned(brick.cells, axis), at);
      } else if (((at.x | at.y) & ~7) == 0) {
        put_cells(turned(brick.cells, axis), at, level, sealed);
      }
    }
  });
}

void CellLayers::put_voxels(const BrickMask& turned, glm::ivec3 at) {
  const int first = at.z < 0 ? 7 : 0, end = at.z == inner_bricks ? 1 : 8;
  for (int layer = first; layer < end; ++layer) {
    const std::uint64_t tile = turned.words[layer];
    if (tile == 0) continue;
    std::uint64_t* rows = &rows_[at.z * brick_edge + layer + 1][(at.y + 1) * brick_edge];
    for (int row = 0; row < 8; ++row) rows[row] |= (tile >> 8 * row & 0xff) << 8 * (at.x + 1);
  }
}

void CellLayers::put_cells(const BrickMask& turned, glm::ivec3 at, int level, bool sealed) {
  const int cells = brick_edge >> level, size = 1 << level;
  const auto put = [&](int layer, std::uint64_t tile) {
    std::uint64_t* rows = &rows_[layer + 1][brick_edge + at.y * cells];
    for (int row = 0; row < cells; ++row) {
      rows[row] |= (tile >> 8 * size * row & bit_range(0, cells)) << (first_bit + at.x * cells);
    }
  };
  if (at.z < 0 || at.z == 8) {
    const std::uint64_t side = turned.words[at.z < 0 ? 7 : 0];
    put(at.z < 0 ? -1 : 8 * cells, sealed ? ~coarsened(~side, level) : coarsened(side, level));
    return;
  }
  for (int layer = 0; layer < cells; ++layer) {
    std::uint64_t any = 0;
    for (int i = 0; i < size; ++i) any |= turned.words[layer * size + i];
    put(at.z * cells + layer, coarsened(any, level));
  }
}

}  // namespace brickyard
