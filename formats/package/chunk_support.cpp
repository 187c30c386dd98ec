#include "formats/package/chunk_support.hpp"

#include <algorithm>

namespace brickyard {

const Contact* ChunkSupport::across(const Contact& theirs) const {
  const Contact least{opposite(theirs.face), theirs.spot, 0};
  const auto found = std::ranges::lower_bound(contacts, least);
  return found != contacts.end() && found->face == least.face && found->spot == least.spot ? &*found : nullptr;
}

void ChunkSupport::write(ByteWriter& out) const {
  out.varint(pieces.size());
  for (const Piece& piece : pieces) {
    out.varint(piece.voxels);
    out.varint(piece.seed.slot * brick_voxels + piece.seed.cell);
    out.varint((piece.anchored ? 1 : 0) | (piece.grounded ? 2 : 0));
  }
  out.varint(contacts.size());
  for (const Contact& contact : contacts) {
    out.varint(index_of(contact.face));
    out.varint(contact.spot);
    out.varint(contact.piece);
  }
}

ChunkSupport ChunkSupport::read(ByteReader& in) {
  ChunkSupport support;
  support.pieces.resize(in.count(3));
  for (Piece& piece : support.pieces) {
    const auto voxels = in.below<std::uint32_t>(chunk_voxels + 1);
    const auto seed = in.below<int>(chunk_voxels);
    const auto flags = in.below<int>(4);
    piece = {voxels, ChunkVoxel::of(seed / brick_voxels, seed % brick_voxels), (flags & 1) != 0, (flags & 2) != 0};
  }
  support.contacts.resize(in.count(3));
  for (Contact& contact : support.contacts) {
    contact = {in.below<Face>(all_faces.size()), in.below<std::uint16_t>(std::uint64_t{chunk_edge} * chunk_edge),
               in.below<std::uint32_t>(support.pieces.size())};
  }
  in.require(std::ranges::is_sorted(support.contacts));
  return support;
}

}  // namespace brickyard
