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
    const SlotMask inner = slots_in(section.voxels(), at);
    const glm::ivec3 first = regrid<3>(at) - brick_of(section.origin);
    (view.chunk->filled() & slots_in(padded, at)).for_each([&](int slot) {
      const Brick& brick = view.chunk->brick(slot);
      BrickCells near{brick.occupancy(), first + offset_of(slot), inner.test(slot)};
      if (!near.inside) near.cells &= BrickMask::of(padded, regrid<3>(at) + offset_of(slot));
      if (near.cells.any()) add(brick, near);
    });
  });
  std::ranges::sort(cells_[static_cast<std::size_t>(DrawKind::transparent)], {}, &BrickCells::material);
}

void SectionCells::add(const Brick& brick, BrickCells near) {
  const auto kind = [&](Look look) { return kinds_[static_cast<std::size_t>(look.material)]; };
  const std::span<const std::uint64_t> keys = brick.looks().keys.possible();
  std::uint64_t differences = 0;
  for (const std::uint64_t key : keys) differences |= key ^ keys.front();
  const bool one_material = from_key<Look>(differences).material == MaterialId{};
  if (!one_material || kind(from_key<Look>(keys.front())) != DrawKind::opaque) {
    brick.looks().for_each(BrickMask(near.cells), [&](Look look, const BrickMask& cells) {
      if (kind(look) == DrawKind::opaque) return;
      cells_[static_cast<std::size_t>(kind(look))].push_back({cells, near.at, near.inside, look.material});
      near.cells -= cells;
    });
  }
  if (near.cells.any()) cells_[static_cast<std::size_t>(DrawKind::opaque)].push_back(near);
}

}  // namespace brickyard
