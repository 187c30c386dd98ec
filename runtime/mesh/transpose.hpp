#pragma once

#include <array>
#include <cstdint>

#include "formats/voxel/brick_mask.hpp"

namespace brickyard {

/// Exchanges the bits of `high` that `low_blocks` picks with those of `low` that lie `shift` above them.
constexpr void swap_blocks(std::uint64_t& low, std::uint64_t& high, int shift, std::uint64_t low_blocks) {
  const std::uint64_t change = (low >> shift ^ high) & low_blocks;
  low ^= change << shift;
  high ^= change;
}
constexpr void swap_blocks(BrickMask& low, BrickMask& high, int shift, std::uint64_t low_blocks) {
  for (int z = 0; z < 8; ++z) swap_blocks(low.words[z], high.words[z], shift, low_blocks);
}

template <int Step, class Item>
constexpr void swap_pairs(std::array<Item, 8>& items, int shift, std::uint64_t low_blocks) {
  for (int pair = 0; pair < 4; ++pair) {
    const int low = pair + (pair & -Step);
    swap_blocks(items[low], items[low + Step], shift, low_blocks);
  }
}

/// Of eight words or masks, exchanges the index of each with the x of its cells: the bit within a byte.
template <class Item>
constexpr void exchange_with_x(std::array<Item, 8>& items) {
  swap_pairs<1>(items, 1, 0x5555555555555555);
  swap_pairs<2>(items, 2, 0x3333333333333333);
  swap_pairs<4>(items, 4, 0x0f0f0f0f0f0f0f0f);
}

/// The same with their y: the byte within a word.
template <class Item>
constexpr void exchange_with_y(std::array<Item, 8>& items) {
  swap_pairs<1>(items, 8, 0x00ff00ff00ff00ff);
  swap_pairs<2>(items, 16, 0x0000ffff0000ffff);
  swap_pairs<4>(items, 32, 0x00000000ffffffff);
}

}  // namespace brickyard
