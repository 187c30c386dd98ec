#pragma once

#include "formats/voxel/forms.hpp"
#include "runtime/debris/voxel_array.hpp"
#include "runtime/query/ray.hpp"
#include "runtime/world/brick_boxes.hpp"

namespace brickyard {

// Each calls `visit(box, outcome)` for a few boxes that make up all that stops a shape within a region.

template <class Visit>
void for_each_blocking_box(BrickCoord brick, const BrickMask& cells, Visit&& visit) {
  for_each_box(cells, [&](glm::ivec3 min, glm::ivec3 max) {
    visit(VoxelBox{first_voxel(brick) + min, first_voxel(brick) + max}, RayOutcome::hit);
  });
}

template <class Visit>
void for_each_blocking_box(const Grid& grid, const MaterialTable& materials, const VoxelBox& region, Visit&& visit) {
  chunks_in(region).for_each([&](ChunkCoord at) {
    const ChunkView view = grid.find(at);
    if (view.presence == Presence::not_resident)
      visit(voxels_of(at).intersection(grid.bounds()), RayOutcome::not_resident);
    if (!view.chunk) return;
    bricks_in(region.intersection(voxels_of(at))).for_each([&](BrickCoord place) {
      if (!view.chunk->filled().test(slot_of(place))) return;
      const Brick& brick = view.chunk->brick(slot_of(place));
      const BrickMask cells = brick.occupancy() & BrickMask::of(region, place);
      if (cells.any()) for_each_blocking_box(place, cells & firm_cells(brick, materials), visit);
    });
  });
}

template <class Visit>
void for_each_blocking_box(const VoxelArray& array, const MaterialTable& materials, const VoxelBox& region,
                           Visit&& visit) {
  bricks_in(region).for_each([&](BrickCoord place) {
    BrickMask cells;
    region.intersection(voxels_of(place)).for_each([&](VoxelCoord at) {
      if (array.solid(at) && materials[array.voxel(at)->look.material].form == Form::cube) cells.set(cell_of(at));
    });
    for_each_blocking_box(place, cells, visit);
  });
}

}  // namespace brickyard
