#include "formats/package/chunk_codec.hpp"

#include <catch2/catch.hpp>

#include "tests/fixtures/random_voxels.hpp"

namespace brickyard {

using test::Dice;
using test::PlainChunk;

TEST_CASE("a chunk comes back from its bytes, which depend on its voxels alone") {
  const MaterialTable materials(built_in_materials());
  std::vector<Material> backwards = built_in_materials();
  std::ranges::reverse(backwards);
  const MaterialTable other(backwards);
  Dice dice(1);
  for (int round = 0; round < 60; ++round) {
    const Chunk chunk = test::random_chunk(dice, materials);
    const Bytes bytes = encode_chunk(chunk, materials);
    REQUIRE(PlainChunk::of(decode_chunk(bytes, materials).value()) == PlainChunk::of(chunk));
    REQUIRE((encode_chunk(decode_chunk(bytes, other).value(), other) == bytes));
  }
  CHECK(decode_chunk(encode_chunk({}, materials), materials).value().empty());
}

TEST_CASE("a brick may have a look for every voxel") {
  const MaterialTable materials(built_in_materials());
  Dice dice(2);
  Chunk chunk;
  for (int slot = 0; slot < 12; ++slot) {
    for (int cell = 0; cell < brick_voxels; ++cell) {
      const auto color = static_cast<std::uint32_t>(dice.between(0, 1 << 2 * slot));
      if (!dice.one_in(20)) chunk.set(ChunkVoxel::of(slot, cell), {.look = {.color = Color::hex(color)}});
    }
  }
  CHECK(PlainChunk::of(decode_chunk(encode_chunk(chunk, materials), materials).value()) == PlainChunk::of(chunk));
}

TEST_CASE("a painted wall costs its corners") {
  const MaterialTable materials(built_in_materials());
  Chunk chunk;
  const VoxelBox wall{{1, 2, 3}, {60, 61, 6}};
  bricks_in(wall).for_each([&](BrickCoord brick) {
    const auto slot = static_cast<std::uint16_t>(slot_of(brick));
    chunk.fill(slot, BrickMask::of(wall, brick), materials.look(MaterialId{0}));
    chunk.put_veneer(
        {slot, Face::neg_z, materials.look(MaterialId{1}), BrickMask::of({{0, 0, 3}, {64, 64, 4}}, brick)});
  });
  CHECK(encode_chunk(chunk, materials).size() < 100);
}

TEST_CASE("cut or changed chunk bytes are refused or read, and never trusted") {
  const MaterialTable materials(built_in_materials());
  Dice dice(2);
  for (int round = 0; round < 20; ++round) {
    const Bytes whole = encode_chunk(test::random_chunk(dice, materials), materials);
    for (int trial = 0; trial < 40; ++trial) {
      const int at = dice.between(0, static_cast<int>(whole.size()) - 1);
      REQUIRE_FALSE(decode_chunk(ByteView(whole).first(at), materials));
      Bytes changed = whole;
      changed[at] = static_cast<std::uint8_t>(dice.bits());
      if (const auto chunk = decode_chunk(changed, materials))
        REQUIRE(decode_chunk(encode_chunk(*chunk, materials), materials));
    }
  }
}

}  // namespace brickyard
