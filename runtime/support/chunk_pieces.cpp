#include "runtime/support/chunk_pieces.hpp"

namespace brickyard {
namespace {

int layer_of(Face face) { return is_positive(face) ? chunk_edge - 1 : 0; }

glm::ivec3 voxel_on(Face face, int u, int v) {
  const int layer = layer_of(face), axis = axis_of(face);
  return axis == 0 ? glm::ivec3(layer, v, u) : axis == 1 ? glm::ivec3(u, layer, v) : glm::ivec3(u, v, layer);
}

/// The voxels of the chunk's layer on `face` that are among `wanted`.
FaceBits layer_among(const ChunkRows& rows, Face face, const FaceBits& wanted) {
  const int layer = layer_of(face), axis = axis_of(face);
  FaceBits bits{};
  for (int v = 0; v < chunk_edge; ++v) {
    if (axis == 0) {
      for_each_bit(wanted[v], [&](int z) { bits[v] |= (rows[row_of(v, z)] >> layer & 1) << z; });
    } else {
      bits[v] = wanted[v] & rows[axis == 1 ? row_of(layer, v) : row_of(v, layer)];
    }
  }
  return bits;
}

void mark_anchored(std::vector<Piece>& pieces, const RunLabels& labels, const ChunkRows& occupancy,
                   const ChunkRows& anchors) {
  for (int y = 0; y < chunk_edge; ++y) {
    std::uint64_t before = 0;
    for (int z = 0; z < chunk_edge; ++z) {
      const std::uint64_t row = anchors[row_of(y, z)] & occupancy[row_of(y, z)];
      const std::uint64_t under = y > 0 ? anchors[row_of(y - 1, z)] & occupancy[row_of(y - 1, z)] : 0;
      // An anchor that touches an earlier one tells nothing new.
      for_each_bit(row & ~(row << 1 | before | under), [&](int x) {
        Piece& piece = pieces[labels.part_at({x, y, z})];
        piece.anchored = piece.grounded = true;
      });
      before = row;
    }
  }
}

/// One row of a brick's layer on `face`.
std::uint64_t side_row(const BrickMask& cells, Face face, int v) {
  const int layer = layer_of(face) % brick_edge, axis = axis_of(face);
  if (axis == 1) return cells.words[v] >> 8 * layer & BrickMask::first_row;
  if (axis == 2) return cells.words[layer] >> 8 * v & BrickMask::first_row;
  std::uint64_t row = 0;
  for (int z = 0; z < 8; ++z) row |= (cells.words[z] >> (8 * v + layer) & 1) << z;
  return row;
}

}  // namespace

std::vector<Piece> pieces_of(const RunLabels& labels) {
  std::vector<Piece> pieces(labels.parts());
  labels.for_each_box([&](std::uint32_t part, const VoxelBox& box) {
    Piece& piece = pieces[part];
    if (piece.voxels == 0) piece.seed = ChunkVoxel::of(box.min);
    piece.voxels += box.size().x * box.size().y * box.size().z;
  });
  return pieces;
}

void add_contacts(std::vector<Contact>& contacts, const RunLabels& labels, Face face, const FaceBits& touching) {
  if (touching == FaceBits{}) return;
  std::uint32_t seen = 0;
  RunLabels(touching).for_each_box([&](std::uint32_t patch, const VoxelBox& box) {
    if (patch != seen) return;
    ++seen;
    const int u = box.min.x, v = box.min.z;
    contacts.push_back({face, static_cast<std::uint16_t>(u + chunk_edge * v), labels.part_at(voxel_on(face, u, v))});
  });
}

FaceBits face_layer(const Chunk& chunk, Face face, const MaterialTable* materials) {
  FaceBits bits{};
  const int axis = axis_of(face);
  (chunk.filled() & SlotMask::side(face)).for_each([&](int slot) {
    const glm::ivec3 first = offset_of(slot) * brick_edge;
    const int u = axis == 0 ? first.z : first.x, v = axis == 1 ? first.z : first.y;
    const BrickMask cells = materials ? firm_cells(chunk.brick(slot), *materials) : chunk.occupancy(slot);
    for (int row = 0; row < brick_edge; ++row) bits[v + row] |= side_row(cells, face, row) << u;
  });
  return bits;
}

FaceBits face_layer(const ChunkRows& rows, Face face) {
  FaceBits all;
  all.fill(~std::uint64_t{0});
  return layer_among(rows, face, all);
}

ChunkSupport find_support(const ChunkRows& occupancy, const ChunkRows* anchors, const std::array<FaceBits, 6>& beyond) {
  const RunLabels labels(occupancy);
  ChunkSupport support{.pieces = pieces_of(labels)};
  if (anchors) mark_anchored(support.pieces, labels, occupancy, *anchors);
  for (const Face face : all_faces) {
    add_contacts(support.contacts, labels, face, layer_among(occupancy, face, beyond[index_of(face)]));
  }
  return support;
}

}  // namespace brickyard
