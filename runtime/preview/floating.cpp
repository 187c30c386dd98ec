#include "runtime/preview/floating.hpp"

#include "formats/voxel/forms.hpp"
#include "runtime/preview/layout.hpp"
#include "runtime/support/chunk_pieces.hpp"
#include "runtime/support/link.hpp"
#include "runtime/support/run_labels.hpp"

namespace brickyard::preview {
namespace {

ChunkRows rows_of(const std::function<BrickMask(int)>& mask_of_slot) {
  ChunkMask bricks;
  for (int slot = 0; slot < chunk_bricks; ++slot) bricks[slot] = mask_of_slot(slot);
  ChunkRows rows;
  to_rows(bricks, rows);
  return rows;
}

ChunkRows firm_rows_of(const Chunk& chunk, const MaterialTable& materials) {
  return rows_of([&](int slot) { return firm_cells(chunk.brick(slot), materials); });
}

ChunkSupport support_of(const Grid& grid, const MaterialTable& materials, ChunkCoord at,
                        const std::unordered_map<ChunkCoord, std::array<FaceBits, 6>>& skins) {
  std::array<FaceBits, 6> beyond{};
  FaceSet unknown;
  for (const Face face : all_faces) {
    const ChunkCoord next = at + normal_of(face);
    if (const auto skin = skins.find(next); skin != skins.end())
      beyond[index_of(face)] = skin->second[index_of(opposite(face))];
    if (grid.find(next).presence == Presence::not_resident) unknown.insert(face);
  }
  const Chunk& chunk = *grid.find(at).chunk;
  const ChunkRows anchors = rows_of([&](int slot) {
    BrickMask held = chunk.brick(slot).anchors();
    for (const Face face : all_faces) {
      if (unknown.contains(face) && SlotMask::side(face).test(slot)) held |= BrickMask::side(face);
    }
    return held;
  });
  return find_support(firm_rows_of(chunk, materials), &anchors, beyond);
}

void mark(Chunk& chunk, const MaterialTable& materials, std::span<const Piece> pieces) {
  ChunkRows rows{};
  RunLabels(firm_rows_of(chunk, materials)).for_each_box([&](std::uint32_t part, const VoxelBox& box) {
    if (pieces[part].grounded) return;
    for (int y = box.min.y; y < box.max.y; ++y) {
      for (int z = box.min.z; z < box.max.z; ++z) rows[row_of(y, z)] |= bit_range(box.min.x, box.max.x);
    }
  });
  ChunkMask floating;
  to_bricks(rows, floating);
  for (int slot = 0; slot < chunk_bricks; ++slot) {
    if (floating[slot].any()) chunk.edit(slot).set_plane(floating[slot], CrackPlane::from_code(layout::floating_plane));
  }
}

}  // namespace

Grid mark_floating(const Grid& grid, const MaterialTable& materials) {
  const std::vector<ChunkCoord> resident = grid.resident();
  std::unordered_map<ChunkCoord, std::array<FaceBits, 6>> skins;
  for (const ChunkCoord at : resident) {
    const ChunkRows rows = firm_rows_of(*grid.find(at).chunk, materials);
    for (const Face face : all_faces) skins[at][index_of(face)] = face_layer(rows, face);
  }
  std::vector<ChunkEntry> entries;
  entries.reserve(resident.size());
  for (const ChunkCoord at : resident) entries.push_back({.at = at, .support = support_of(grid, materials, at, skins)});
  link(entries);

  Grid marked = grid;
  for (const ChunkEntry& entry : entries) {
    if (!std::ranges::all_of(entry.support.pieces, &Piece::grounded))
      mark(marked.edit(entry.at), materials, entry.support.pieces);
  }
  return marked;
}

}  // namespace brickyard::preview
