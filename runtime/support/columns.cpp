#include "runtime/support/columns.hpp"

#include "runtime/world/brick_materials.hpp"

namespace brickyard {
namespace {

constexpr glm::ivec3 one_up = normal_of(Face::pos_y);

/// Gathers columns of one kind of voxel.
class Columns {
 public:
  using Kind = BrickMask (*)(const Draft&, const Brick&);

  Columns(Draft& draft, Kind kind) : draft_(draft), kind_(kind) {}

  /// `bare` are cells with nothing under them.
  void add_from(BrickCoord at, BrickMask bare) {
    for (; bare.any(); at = at + one_up) {
      const BrickMask able = kind_(draft_, draft_.brick(at));
      BrickMask cells = bare & able;
      if (cells.none()) return;
      for (int y = 1; y < brick_edge; ++y) cells |= cells.beyond(Face::neg_y, {}) & able;
      found.add(at, cells);
      bare = touching_across(Face::pos_y, cells);
    }
  }
  void add_above(BrickCoord at, const BrickMask& gone) {
    add_from(at, gone.beyond(Face::neg_y, {}));
    add_from(at + one_up, touching_across(Face::pos_y, gone));
  }

  VoxelSet found;

 private:
  Draft& draft_;
  Kind kind_;
};

BrickMask sand_in(const Draft& draft, const Brick& brick) {
  return (cells_flagged(brick, draft.catalog().materials, &Material::falls) & draft.firm(brick)) - brick.anchors();
}

BrickMask plants_in(const Draft& draft, const Brick& brick) {
  return cells_of_form(brick, draft.catalog().materials, Form::billboard);
}

}  // namespace

VoxelSet falling_voxels(Draft& draft, const VoxelSet& removed, const VoxelSet& placed) {
  Columns sand(draft, sand_in);
  for (const auto& [at, cells] : removed) sand.add_above(at, cells);
  for (const auto& [at, cells] : placed)
    sand.add_from(at, cells - draft.firm(at).beyond(Face::neg_y, draft.firm(at - one_up)));
  return std::move(sand.found);
}

VoxelSet uprooted_voxels(Draft& draft, std::span<const Rubble> removed, std::span<const Grid> detached) {
  if (!draft.may_be_soft()) return {};
  Columns plants(draft, plants_in);
  // What was placed in the same command may have filled the hole.
  for (const Rubble& rubble : removed)
    plants.add_above(rubble.brick, rubble.cells - draft.brick(rubble.brick).occupancy());
  for (const Grid& piece : detached) {
    for (const ChunkCoord at : piece.resident()) {
      const Chunk& chunk = *piece.find(at).chunk;
      if (!draft.chunk(at) && !draft.chunk(at + one_up)) continue;
      chunk.filled().for_each(
          [&](int slot) { plants.add_above(regrid<3>(at) + offset_of(slot), chunk.occupancy(slot)); });
    }
  }
  return std::move(plants.found);
}

}  // namespace brickyard
