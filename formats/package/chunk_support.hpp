#pragma once

#include <cstdint>
#include <vector>

#include "formats/io/bytes.hpp"
#include "formats/voxel/coordinates.hpp"

namespace brickyard {

/// A face-connected set of one chunk's voxels: a node of the support graph.
struct Piece {
  std::uint32_t voxels = 0;
  ChunkVoxel seed;        ///< Its first voxel, in order of y, z and x.
  bool anchored = false;  ///< One of its own voxels is an anchor.
  bool grounded = false;  ///< It is anchored, or linked through other chunks to a piece that is.
  friend bool operator==(const Piece&, const Piece&) = default;
};

/// A connected patch of a chunk's face with voxels on both sides. It joins one piece of each chunk. The chunk across
/// the face lists it too, under the opposite face and the same `spot`, so neither needs the other's piece numbers.
struct Contact {
  Face face = Face::pos_x;
  std::uint16_t spot = 0;  ///< The patch's least u + 64v, where u and v are the other axes: (z, y), (x, z) or (x, y).
  std::uint32_t piece = 0;
  friend auto operator<=>(const Contact&, const Contact&) = default;
};

/// One chunk's part of the support graph.
struct ChunkSupport {
  std::vector<Piece> pieces;      ///< In order of their seeds.
  std::vector<Contact> contacts;  ///< In order of face and spot.

  /// The contact that answers one of the chunk across its face, or null.
  [[nodiscard]] const Contact* across(const Contact& theirs) const;

  void write(ByteWriter& out) const;
  [[nodiscard]] static ChunkSupport read(ByteReader& in);
  friend bool operator==(const ChunkSupport&, const ChunkSupport&) = default;
};

}  // namespace brickyard
