#include "runtime/mesh/section_cells.hpp"

#include <algorithm>

namespace brickyard {

DrawKind draw_kind(const Material& material) {
  if (material.form == Form::billboard) return DrawKind::billboard;
  return material.form == Form::fluid || material.optics.opacity < 1 ? DrawKind::transparent : DrawKind::opaque;
}

SlotMask slots_in(const VoxelBox& box, ChunkCoord chunk) {
  // Slots are to a chunk what cells are to a brick.
  const BrickBox bricks = bricks_in(box);
  return SlotMask::of({VoxelCoord::of(bricks.min.vec()), VoxelCoord::of(bricks.max.vec())},
                      BrickCoord::of(chunk.vec()));
}

SectionCells::SectionCells(const MaterialTable& materials) : kinds_(materials.all().size()) {
  std::ranges::transform(materials.all(), kinds_.begin(), draw_kind);
}

void SectionCells::gather(const Grid& grid, const MeshSection& section) {
  for (std::vector<BrickCells>& cells : cells_) cells.clear();
  const ChunkView own = grid.find(chunk_of(section.origin));
  complete_ = own.presence != Presence::not_resident;
  chunk_ = own.chunk;
  if (chunk_ && (chunk_->filled() & slots_in(section.voxels(), chunk_of(section.origin))).none()) chunk_ = nullptr;
  if (!chunk_) return;

  const VoxelBox padded = section.voxels().grown(1);
  chunks_in(padded).for_each([&](ChunkCoord at) {
    const ChunkView view = grid.find(at);
    complete_ = complete_ && view.presence != Presence::not_resident;
    if (!view.chunk) return;
    const glm::ivec3 first = regrid<3>(at) - brick_of(section.origin);
    (view.chunk->filled() & slots_in(padded, at)).for_each([&](int slot) {
      add(view.chunk->brick(slot), first + offset_of(slot));
    });
  });
  std::ranges::sort(cells_[static_cast<std::size_t>(DrawKind::transparent)], {}, &BrickCells::material);
}

void SectionCells::add(const Brick& brick, glm::ivec3 at) {
  const auto kind = [&](Look look) { return kinds_[static_cast<std::size_t>(look.material)]; };
  BrickMask opaque = brick.occupancy();
  const auto is_opaque = [&](std::uint64_t key) { return kind(from_key<Look>(key)) == DrawKind::opaque; };
  if (!std::ranges::all_of(brick.looks().keys.possible(), is_opaque)) {
    brick.looks().for_each(brick.occupancy(), [&](Look look, const BrickMask& cells) {
      if (kind(look) == DrawKind::opaque) return;
      cells_[static_cast<std::size_t>(kind(look))].push_back({cells, at, look.material});
      opaque -= cells;
    });
    if (opaque.none()) return;
  }
  cells_[static_cast<std::size_t>(DrawKind::opaque)].push_back({opaque, at});
}

}  // namespace brickyard
