#pragma once

#include <span>
#include <vector>

#include "formats/package/index.hpp"

namespace brickyard {

/// Connected voxels, in any number of chunks, that reach no anchor.
struct FloatingPiece {
  std::uint64_t voxels = 0;
  VoxelCoord at;  ///< The seed of its first part.
  friend bool operator==(const FloatingPiece&, const FloatingPiece&) = default;
};

/// What one chunk holds of a floating piece.
struct FloatingPart {
  std::size_t entry = 0;
  std::uint32_t piece = 0;  ///< In the entry's support.
  std::size_t whole = 0;    ///< Among the floating pieces.
};

/// Joins the chunks' parts of the support graph, and sets every Piece::grounded. `entries` are in the order of
/// `stored_before`, and the floating pieces come in the order of their first chunks. `parts`, if given, gets
/// theirs in order of entry and piece.
std::vector<FloatingPiece> link(std::span<ChunkEntry> entries, std::vector<FloatingPart>* parts = nullptr);

}  // namespace brickyard
