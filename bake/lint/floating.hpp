#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bake/lint/baked_chunks.hpp"
#include "runtime/support/chunk_pieces.hpp"
#include "runtime/support/link.hpp"

namespace brickyard {

/// All of a level that reaches no anchor.
struct FloatingPieces {
  std::vector<FloatingPiece> pieces;
  std::vector<FloatingPart> parts;

  /// Links the entries.
  [[nodiscard]] static FloatingPieces of(std::span<ChunkEntry> entries);
  [[nodiscard]] std::uint64_t voxels() const;
  /// The parts of each chunk that has any.
  [[nodiscard]] std::vector<std::span<const FloatingPart>> parts_by_chunk() const;
};

/// Two voxels that share an edge or a corner, and no face.
struct EdgeJoint {
  VoxelCoord loose, held;
};

/// For each floating piece, a place at which it touches what is held up, if it does.
[[nodiscard]] Result<std::vector<std::optional<EdgeJoint>>> find_edge_joints(const FloatingPieces& floating,
                                                                             const BakedChunks& chunks,
                                                                             const MaterialTable& materials);

/// Whether a voxel of one linked chunk is of a floating piece.
[[nodiscard]] bool is_floating(const Chunk& chunk, const MaterialTable& materials, const ChunkSupport& support,
                               VoxelCoord at);
/// Takes the floating pieces out of one linked chunk and out of its support, with the plants that stand on them or on
/// `gone_below`, the voxels just under the chunk that were removed. It returns the same for the chunk above.
FaceBits remove_floating(Chunk& chunk, const MaterialTable& materials, ChunkSupport& support,
                         const FaceBits& gone_below);
/// Makes anchors of the lowest layer of each floating piece, and marks it as grounded. `layers` has that layer for each
/// of the chunk's pieces that floats. It counts from the chunk's lowest, and may lie in a chunk below.
void anchor_floating(Chunk& chunk, const MaterialTable& materials, ChunkSupport& support,
                     std::span<const std::optional<int>> layers);

}  // namespace brickyard
