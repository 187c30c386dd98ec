#include "formats/voxel/chunk.hpp"

#include <catch2/catch.hpp>

#include "tests/fixtures/random_voxels.hpp"

namespace brickyard {

using test::Dice;
using test::PlainChunk;

TEST_CASE("a chunk follows edits as a map of voxels does") {
  Dice dice(GENERATE(1, 2, 3));
  Chunk chunk;
  PlainChunk plain;
  for (int step = 0; step < 300; ++step) {
    const VoxelBox box = dice.box(0, 16, 16);
    const Look look{MaterialId{}, Color::hex(dice.between(0, 40))};
    const Face face = all_faces[dice.between(0, 5)];
    const int kind = dice.between(0, 5);
    bricks_in(box).for_each([&](BrickCoord brick) {
      const auto slot = static_cast<std::uint16_t>(slot_of(brick));
      const BrickMask cells = BrickMask::of(box, brick);
      if (kind <= 1) chunk.fill(slot, cells, look);
      if (kind == 2) chunk.remove(slot, cells);
      if (kind == 3) chunk.put_veneer({slot, face, look, cells});
      if (kind == 4 && chunk.filled().test(slot)) chunk.edit(slot).add_anchors(cells);
    });
    box.for_each([&](VoxelCoord voxel) {
      const ChunkVoxel at = ChunkVoxel::of(voxel);
      if (kind <= 2) {
        plain.voxels.erase(at);
        for (const Face each : all_faces) plain.veneers.erase({at, each});
      }
      if (kind <= 1) plain.voxels[at] = {look};
      if (!plain.voxels.contains(at)) return;
      if (kind == 3) plain.veneers[{at, face}] = look;
      if (kind == 4) plain.voxels[at].anchor = true;
      if (kind == 5) chunk.edit(at.slot).set_damage(at.cell, plain.voxels[at].damage = look.color.b);
    });
    if (dice.one_in(10)) chunk.compact();
    if (step % 30 == 29) REQUIRE(PlainChunk::of(chunk) == plain);
  }
  CHECK(chunk.totals({}).voxels == plain.voxels.size());
  CHECK(chunk.totals({}).veneers == plain.veneers.size());
}

TEST_CASE("a brick's palette never overflows") {
  Brick brick;
  for (int round = 0; round < 3; ++round) {
    for (int cell = 0; cell < brick_voxels; ++cell)
      brick.fill(BrickMask::only(cell), {{}, Color::hex(round * 1000 + cell)});
  }
  for (int cell = 0; cell < brick_voxels; ++cell) REQUIRE(brick.looks()[cell].color == Color::hex(2000 + cell));
}

TEST_CASE("identical bricks share memory until one changes") {
  Chunk chunk;
  for (int slot = 0; slot < chunk_bricks; ++slot) chunk.fill(slot, BrickMask::side(Face::neg_y), {});
  chunk.compact();
  CHECK(chunk.memory_bytes() < 2000);
  chunk.remove(7, BrickMask::only(0));
  CHECK(chunk.occupancy(7).count() == 63);
  CHECK(chunk.occupancy(8).count() == 64);
}

TEST_CASE("crack planes keep axes exactly, and any slope within three degrees") {
  for (int axis = 0; axis < 3; ++axis) {
    CHECK(CrackPlane::nearest(normal_of(face_of(axis, false)) * 50) == CrackPlane::across(axis));
    CHECK(CrackPlane::across(axis).normal() == glm::dvec3(normal_of(face_of(axis, true))));
  }
  Dice dice(3);
  for (int round = 0; round < 1000; ++round) {
    const glm::ivec3 normal = dice.point(-500, 500) * 2 + 1;
    REQUIRE(std::abs(glm::dot(CrackPlane::nearest(normal).normal(), glm::normalize(glm::dvec3(normal)))) > 0.9986);
  }
}

}  // namespace brickyard
