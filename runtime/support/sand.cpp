#include "runtime/support/sand.hpp"

namespace brickyard {
namespace {

constexpr glm::ivec3 up = normal_of(Face::pos_y);

BrickMask able_to_fall(const Brick& brick, const MaterialTable& materials) {
  BrickMask able;
  brick.looks().for_each(brick.occupancy(), [&](Look look, const BrickMask& cells) {
    if (materials[look.material].falls) able |= cells;
  });
  return able.any() ? able - brick.anchors() : able;
}

/// Adds the columns that start at `bare`, which are cells with nothing under them.
void add_columns(Draft& draft, BrickCoord at, BrickMask bare, VoxelSet& falling) {
  for (; bare.any(); at = at + up) {
    const BrickMask able = able_to_fall(draft.brick(at), draft.catalog().materials);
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
    add_columns(draft, at + up, touching_across(Face::pos_y, cells), falling);
  }
  for (const auto& [at, cells] : placed) {
    const BrickMask held = draft.brick(at).occupancy().beyond(Face::neg_y, draft.brick(at - up).occupancy());
    add_columns(draft, at, cells - held, falling);
  }
  return falling;
}

}  // namespace brickyard
