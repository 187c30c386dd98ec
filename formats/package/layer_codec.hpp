#pragma once

#include <functional>
#include <vector>

#include "formats/io/bytes.hpp"
#include "formats/voxel/chunk.hpp"

namespace brickyard {

/// A layer is one key for each of a chunk's voxels: their looks, or their crack planes.
struct LayerSource {
  const CellKeys& (*keys_of)(const Brick&);
  /// A number that names the key within this chunk's bytes, whatever the material table.
  std::function<std::uint64_t(std::uint64_t key)> code_of;
};

/// Keys that cover broad areas are written as masks, and bricks with any other key as an index a voxel.
void write_layer(ByteWriter& out, const Chunk& chunk, const LayerSource& source);

/// The keys of each slot. `key_of` refuses `in` for a code that means nothing.
[[nodiscard]] std::vector<CellKeys> read_layer(ByteReader& in, const ChunkMask& occupancy, const SlotMask& filled,
                                               const std::function<std::uint64_t(std::uint64_t code)>& key_of);

}  // namespace brickyard
