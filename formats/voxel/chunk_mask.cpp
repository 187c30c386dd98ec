#include "formats/voxel/chunk_mask.hpp"

#include <cstring>

namespace brickyard {
namespace {

/// The words of two layers, z and z + 1. As a vector type, each step below is one instruction.
using Pair = std::uint8_t __attribute__((vector_size(16)));

/// Eight bricks side by side along x are eight runs of rows, one for each y. To turn either into the other, the
/// index among the eight changes places with the byte's index within a word.
void transpose(const std::uint64_t* from, std::size_t from_step, std::uint64_t* to, std::size_t to_step) {
  for (int z = 0; z < 8; z += 2) {
    std::array<Pair, 8> pairs;
    for (std::size_t i = 0; i < 8; ++i) std::memcpy(&pairs[i], from + i * from_step + z, sizeof(Pair));
    // A byte's place has seven bits: the index, the layer and the byte. Each shuffle turns them by one.
    const auto interleave = [](Pair a, Pair b, Pair& low, Pair& high) {
      low = __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
      high = __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    };
    for (int round = 0; round < 3; ++round) {
      const std::array<Pair, 8> before = pairs;
      for (std::size_t i = 0; i < 4; ++i) interleave(before[i], before[i + 4], pairs[2 * i], pairs[2 * i + 1]);
    }
    // Now the order is layer, byte, index.
    for (std::size_t i = 0; i < 4; ++i) {
      const Pair first = pairs[i], second = pairs[i + 4];
      const Pair even = __builtin_shufflevector(first, second, 0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 18, 19, 20, 21, 22, 23);
      const Pair odd =
          __builtin_shufflevector(first, second, 8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 26, 27, 28, 29, 30, 31);
      std::memcpy(to + 2 * i * to_step + z, &even, sizeof even);
      std::memcpy(to + (2 * i + 1) * to_step + z, &odd, sizeof odd);
    }
  }
}

int first_row(int slot) { return row_of(offset_of(slot).y * brick_edge, offset_of(slot).z * brick_edge); }

}  // namespace

void to_rows(const ChunkMask& bricks, ChunkRows& rows) {
  const auto* words = reinterpret_cast<const std::uint64_t*>(bricks.data());
  for (int slot = 0; slot < chunk_bricks; slot += 8)
    transpose(words + std::size_t{8} * slot, 8, &rows[first_row(slot)], chunk_edge);
}

void to_bricks(const ChunkRows& rows, ChunkMask& bricks) {
  auto* words = reinterpret_cast<std::uint64_t*>(bricks.data());
  for (int slot = 0; slot < chunk_bricks; slot += 8)
    transpose(&rows[first_row(slot)], chunk_edge, words + std::size_t{8} * slot, 8);
}

}  // namespace brickyard
