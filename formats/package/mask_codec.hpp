#pragma once

#include "formats/io/bytes.hpp"
#include "formats/voxel/chunk_mask.hpp"

namespace brickyard {

void write_mask(ByteWriter& out, const BrickMask& mask);
[[nodiscard]] BrickMask read_brick_mask(ByteReader& in);

/// Writes a set of a chunk's voxels: as its corners if they are few, as for straight walls, or else brick by brick.
void write_mask(ByteWriter& out, const ChunkMask& mask);
void write_empty_mask(ByteWriter& out);
void read_mask(ByteReader& in, ChunkMask& mask);

}  // namespace brickyard
