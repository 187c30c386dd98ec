#pragma once

#include "formats/voxel/brick_mask.hpp"

namespace brickyard {

/// Calls `visit(min, max)` for a few disjoint boxes that make up the cells.
template <class Visit>
void for_each_box(BrickMask cells, Visit&& visit) {
  for (int z = 0; z < 8; ++z) {
    while (cells.words[z] != 0) {
      const int first = std::countr_zero(cells.words[z]);
      const glm::ivec3 min(first & 7, first >> 3, z);
      glm::ivec3 max = min + glm::ivec3(std::min(std::countr_one(cells.words[z] >> first), 8 - min.x), 1, 0);
      const std::uint64_t row = bit_range(min.x, max.x);
      std::uint64_t layer = row << 8 * min.y;
      for (; max.y < 8 && (~cells.words[z] & row << 8 * max.y) == 0; ++max.y) layer |= row << 8 * max.y;
      for (; max.z < 8 && (~cells.words[max.z] & layer) == 0; ++max.z) cells.words[max.z] &= ~layer;
      visit(min, max);
    }
  }
}

}  // namespace brickyard
