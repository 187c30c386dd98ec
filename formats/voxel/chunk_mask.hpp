#pragma once

#include <array>
#include <cstdint>

#include "formats/voxel/brick_mask.hpp"

namespace brickyard {

/// A bit for each voxel of a chunk, by slot.
using ChunkMask = std::array<BrickMask, chunk_bricks>;

/// The same bits as rows along x: word 64y + z, bit x.
using ChunkRows = std::array<std::uint64_t, std::size_t{chunk_edge} * chunk_edge>;

constexpr int row_of(int y, int z) { return y * chunk_edge + z; }

void to_rows(const ChunkMask& bricks, ChunkRows& rows);
void to_bricks(const ChunkRows& rows, ChunkMask& bricks);

}  // namespace brickyard
