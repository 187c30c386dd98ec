#include "runtime/support/sand.hpp"

#include "runtime/world/brick_materials.hpp"

namespace brickyard {
namespace {

constexpr glm::ivec3 one_up = normal_of(Face::pos_y);

/// Adds the columns that start at `bare`, which are cells with nothing under them.
void add_columns(Draft& draft, BrickCoord at, BrickMask bare, VoxelSet& falling) {
  for (; bare.any(); at = at + one_up) {
    const Brick& brick = draft.brick(at);
    const BrickMask able = cells_flagged(brick, draft.catalog().materials, &Material::falls) - brick.anchors();
    BrickMask cells = bare & able;
    if (cells.none()) return;
    for (int y = 1; y < brick_edge; ++y) cells |= cells.beyond(Face::neg_y, {}) & able;
    falling.add(at, cells);
    bare = touching_across(Face::pos_y, cells);
  }
}

}  // namespace

VoxelSet falling_voxels(Draft& draft, const VoxelSet& removed, const VoxelSet& placed) {
  VoxelSet falling;
  for (const auto& [at, cells] : removed) {
    add_columns(draft, at, cells.beyond(Face::neg_y, {}), falling);
    add_columns(draft, at + one_up, touching_across(Face::pos_y, cells), falling);
  }
  for (const auto& [at, cells] : placed) {
    const BrickMask held = draft.brick(at).occupancy().beyond(Face::neg_y, draft.brick(at - one_up).occupancy());
    add_columns(draft, at, cells - held, falling);
  }
  return falling;
}

}  // namespace brickyard
