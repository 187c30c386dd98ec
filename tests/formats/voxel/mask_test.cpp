#include <catch2/catch.hpp>

#include "formats/voxel/chunk_mask.hpp"
#include "tests/fixtures/random_voxels.hpp"

namespace brickyard {

using test::Dice;

TEST_CASE("a brick mask finds neighbours, boxes and bounds as single cells do") {
  Dice dice(1);
  for (int round = 0; round < 200; ++round) {
    const BrickMask own = dice.mask(), next = dice.mask();
    const BrickCoord brick{-1, 0, -1};
    const VoxelBox box = dice.box(-10, 4, 14);
    const Face face = all_faces[round % 6];
    BrickMask beyond, inside;
    voxels_of(brick).for_each([&](VoxelCoord at) {
      const VoxelCoord other = at + normal_of(face);
      if ((brick_of(other) == brick ? own : next).test(cell_of(other))) beyond.set(cell_of(at));
      if (box.contains(at)) inside.set(cell_of(at));
    });
    CHECK(own.beyond(face, next) == beyond);
    CHECK(BrickMask::of(box, brick) == inside);
    if (inside.any()) CHECK(inside.bounds(brick) == box.intersection(voxels_of(brick)));
  }
}

TEST_CASE("rows and bricks hold the same voxels") {
  Dice dice(2);
  ChunkMask bricks{}, again;
  ChunkRows rows, wanted{};
  for (int slot = 40; slot < chunk_bricks; ++slot) {
    bricks[slot] = dice.mask();
    bricks[slot].for_each([&](int cell) {
      const glm::ivec3 at = ChunkVoxel::of(slot, cell).offset();
      wanted[row_of(at.y, at.z)] |= std::uint64_t{1} << at.x;
    });
  }
  to_rows(bricks, rows);
  to_bricks(rows, again);
  CHECK((rows == wanted));
  CHECK((again == bricks));
}

}  // namespace brickyard
