#include "formats/voxel/chunk_mask.hpp"

#include <cstring>

namespace brickyard {
namespace {

/// Eight bricks side by side along x, or the same bits as eight runs of rows, one for each y.
using Beam = std::array<BrickMask, 8>;

template <int Step>
void swap_blocks(Beam& beam, std::uint64_t low_blocks) {
  for (int i = 0; i < 8; ++i) {
    if ((i & Step) != 0) continue;
    for (int z = 0; z < 8; ++z) {
      const std::uint64_t change = (beam[i].words[z] >> 8 * Step ^ beam[i + Step].words[z]) & low_blocks;
      beam[i].words[z] ^= change << 8 * Step;
      beam[i + Step].words[z] ^= change;
    }
  }
}

/// Exchanges the index within the beam with the byte's index within a word, which turns either form into the other.
void transpose(Beam& beam) {
  BrickMask any;
  for (const BrickMask& mask : beam) any |= mask;
  if (any.none()) return;
  swap_blocks<1>(beam, 0x00ff00ff00ff00ff);
  swap_blocks<2>(beam, 0x0000ffff0000ffff);
  swap_blocks<4>(beam, 0x00000000ffffffff);
}

}  // namespace

void to_rows(const ChunkMask& bricks, ChunkRows& rows) {
  for (int slot = 0; slot < chunk_bricks; slot += 8) {
    const glm::ivec3 first = offset_of(slot) * brick_edge;
    Beam beam;
    std::copy_n(&bricks[slot], 8, beam.begin());
    transpose(beam);
    for (int y = 0; y < 8; ++y) std::memcpy(&rows[row_of(first.y + y, first.z)], beam[y].words.data(), 64);
  }
}

void to_bricks(const ChunkRows& rows, ChunkMask& bricks) {
  for (int slot = 0; slot < chunk_bricks; slot += 8) {
    const glm::ivec3 first = offset_of(slot) * brick_edge;
    Beam beam;
    for (int y = 0; y < 8; ++y) std::memcpy(beam[y].words.data(), &rows[row_of(first.y + y, first.z)], 64);
    transpose(beam);
    std::copy_n(beam.begin(), 8, &bricks[slot]);
  }
}

}  // namespace brickyard
