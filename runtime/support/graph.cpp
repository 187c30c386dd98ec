#include "runtime/support/graph.hpp"

#include "runtime/support/chunk_pieces.hpp"
#include "runtime/support/voxel_set.hpp"

namespace brickyard {
namespace {

ChunkRows bearing_rows(const Draft& draft, const Chunk* chunk) {
  ChunkMask mask;
  ChunkRows rows;
  for (int slot = 0; slot < chunk_bricks; ++slot) mask[slot] = chunk ? draft.bearing(chunk->brick(slot)) : BrickMask{};
  to_rows(mask, rows);
  return rows;
}

void mark_anchored(std::vector<Piece>& pieces, const RunLabels& labels, const Draft& draft, const Chunk& chunk) {
  chunk.filled().for_each([&](int slot) {
    if (!chunk.brick(slot).has_anchors()) return;
    corners_of(chunk.brick(slot).anchors() & draft.bearing(chunk.brick(slot))).for_each([&](int cell) {
      Piece& piece = pieces[labels.part_at(ChunkVoxel::of(slot, cell).offset())];
      piece.anchored = piece.grounded = true;
    });
  });
}

}  // namespace

const RunLabels& SupportGraph::labels(ChunkCoord at) {
  const auto found = labels_.find(at);
  if (found != labels_.end()) return found->second;
  return labels_.emplace(at, RunLabels(bearing_rows(draft_, draft_.chunk(at)))).first->second;
}

ChunkSupport SupportGraph::find_part(ChunkCoord at, const Chunk& chunk) {
  const RunLabels& own = labels(at);
  ChunkSupport part{.pieces = pieces_of(own)};
  mark_anchored(part.pieces, own, draft_, chunk);
  const MaterialTable* materials = draft_.all_are_bearing() ? nullptr : &draft_.catalog().materials;
  for (const Face face : all_faces) {
    FaceBits touching = face_layer(chunk, face, materials);
    const Chunk* next = touching == FaceBits{} ? nullptr : draft_.chunk(at + normal_of(face));
    if (!next) continue;
    const FaceBits beyond = face_layer(*next, opposite(face), materials);
    for (int v = 0; v < chunk_edge; ++v) touching[v] &= beyond[v];
    add_contacts(part.contacts, own, face, touching);
  }
  return part;
}

const ChunkSupport& SupportGraph::part(ChunkCoord at) {
  if (const ChunkSupport* known = draft_.support(at)) return *known;
  const Chunk* chunk = draft_.chunk(at);
  return chunk ? draft_.renew_support(at, find_part(at, *chunk)) : air_;
}

}  // namespace brickyard
