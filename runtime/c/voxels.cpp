#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"
#include "runtime/debris/boxes.hpp"

namespace brickyard::c {
namespace {

/// Calls `read(grid, chunk)` with the voxels of the world or of a piece. The chunk is null for air.
void read_chunk(const WorldObject& own, std::uint64_t debris, ChunkCoord at, const auto& read) {
  const Debris* piece = debris == BY_NO_DEBRIS ? nullptr : own.piece(debris).debris.get();
  const Grid expanded = piece ? piece->grid() : Grid();
  const Grid& grid = piece ? expanded : own.world.grid();
  const ChunkView view = grid.find(at);
  if (view.presence == Presence::not_resident) refuse(BY_NOT_RESIDENT, describe(at) + " is not resident");
  read(grid, view.chunk);
}

by_cell brick_at(ChunkCoord chunk, int slot) { return to_c(regrid<3>(chunk) + offset_of(slot)); }

void copy_brick(const Brick& brick, by_brick& into) {
  std::ranges::copy(brick.occupancy().words, into.cells);
  std::ranges::fill(into.voxels, by_voxel{});
  brick.looks().for_each(brick.occupancy(), [&](Look look, const BrickMask& cells) {
    cells.for_each([&](int cell) { into.voxels[cell] = {to_c(look.material), to_c(look.color), brick.damage(cell)}; });
  });
}

}  // namespace

extern "C" {

BY_API by_status by_read_bricks(by_world world, uint64_t debris, by_cell chunk, by_brick* bricks, uint32_t capacity,
                                uint32_t* count) {
  return guarded([&] {
    const ChunkCoord at = from_c<6>(chunk);
    read_chunk(*Held<const WorldObject>(world), debris, at, [&](const Grid&, const Chunk* voxels) {
      Listing list(bricks, capacity, count);
      if (!voxels) return;
      voxels->filled().for_each([&](int slot) {
        if (by_brick* brick = list.next()) {
          brick->at = brick_at(at, slot);
          copy_brick(voxels->brick(slot), *brick);
        }
      });
    });
  });
}

BY_API by_status by_read_veneers(by_world world, uint64_t debris, by_cell chunk, by_veneer* veneers, uint32_t capacity,
                                 uint32_t* count) {
  return guarded([&] {
    const ChunkCoord at = from_c<6>(chunk);
    read_chunk(*Held<const WorldObject>(world), debris, at, [&](const Grid&, const Chunk* voxels) {
      Listing list(veneers, capacity, count);
      if (!voxels) return;
      for (const VeneerPatch& patch : voxels->veneers().patches()) {
        by_veneer veneer{brick_at(at, patch.slot), to_c(patch.look.material), to_c(patch.look.color),
                         static_cast<std::uint8_t>(patch.face)};
        std::ranges::copy(patch.cells.words, veneer.cells);
        list.add(veneer);
      }
    });
  });
}

BY_API by_status by_read_boxes(by_world world, uint64_t debris, by_cell section, by_box* boxes, uint32_t capacity,
                               uint32_t* count) {
  return guarded([&] {
    const Held<const WorldObject> own(world);
    const SectionCoord at = from_c<5>(section);
    read_chunk(*own, debris, chunk_of(at), [&](const Grid& grid, const Chunk*) {
      const std::vector<VoxelBox> merged = merged_boxes(grid, own->world.catalog().materials, at).value();
      Listing list(boxes, capacity, count);
      for (const VoxelBox& box : merged) list.add(to_c(box, own->voxel_size()));
    });
  });
}

}  // extern "C"
}  // namespace brickyard::c
