#pragma once

#include "formats/io/bytes.hpp"
#include "formats/io/hash.hpp"
#include "formats/io/result.hpp"
#include "formats/voxel/chunk.hpp"
#include "formats/voxel/material.hpp"

namespace brickyard {

/// No chunk's bytes are longer: every face of every voxel in a veneer of its own would need less.
inline constexpr std::size_t chunk_bytes_limit = std::size_t{64} << 20;

/// The same voxels give the same bytes, however they came to be and whatever else `materials` holds.
[[nodiscard]] Bytes encode_chunk(const Chunk& chunk, const MaterialTable& materials);
[[nodiscard]] Result<Chunk> decode_chunk(ByteView bytes, const MaterialTable& materials);

/// A chunk as packages and saves hold it.
struct PackedChunk {
  Bytes frame;       ///< The encoded chunk, compressed.
  Hash content = 0;  ///< Of the encoded chunk.
};

[[nodiscard]] PackedChunk pack_chunk(const Chunk& chunk, const MaterialTable& materials);
[[nodiscard]] Result<Chunk> unpack_chunk(const PackedChunk& packed, const MaterialTable& materials);

/// What a chunk with voxels adds to the state hash, which is the wrapping sum of these.
[[nodiscard]] Hash state_term(ChunkCoord at, Hash content);

}  // namespace brickyard
