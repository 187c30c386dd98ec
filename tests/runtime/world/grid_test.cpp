#include "runtime/world/grid.hpp"

#include <catch2/catch.hpp>

#include "formats/package/index.hpp"
#include "tests/fixtures/random_voxels.hpp"

namespace brickyard {

TEST_CASE("A grid answers like a map of its chunks") {
  test::Dice dice(1);
  Grid grid;
  std::map<ChunkCoord, std::shared_ptr<const Chunk>> plain;
  for (int step = 0; step < 3000; ++step) {
    const auto at = ChunkCoord::of(dice.point(-6, 6) * 3);
    if (dice.one_in(3)) {
      grid.erase(at);
      plain.erase(at);
    } else {
      grid.put(at, plain[at] = dice.one_in(4) ? nullptr : std::make_shared<Chunk>());
    }
  }
  std::vector<ChunkCoord> resident;
  int wrong = 0;
  ChunkBox{{-20, -20, -20}, {20, 20, 20}}.for_each([&](ChunkCoord at) {
    const auto found = plain.find(at);
    const Chunk* chunk = found == plain.end() ? nullptr : found->second.get();
    const Presence presence = chunk                  ? Presence::resident
                              : found == plain.end() ? Presence::air
                                                     : Presence::not_resident;
    wrong += grid.find(at).chunk != chunk || grid.find(at).presence != presence;
    if (chunk) resident.push_back(at);
  });
  CHECK(wrong == 0);
  std::ranges::sort(resident, stored_before);
  CHECK(grid.resident() == resident);
}

TEST_CASE("A region that is not listed is never taken for air") {
  Grid grid;
  grid.unlist({0, 0, 0});
  CHECK(grid.find({3, 4, 5}).presence == Presence::not_resident);
  CHECK(grid.find({-1, 4, 5}).presence == Presence::air);
  grid.list({0, 0, 0});
  CHECK(grid.find({3, 4, 5}).presence == Presence::air);
}

TEST_CASE("Editing a grid leaves its copies as they were") {
  Grid grid;
  grid.edit({0, 0, 0}).fill(0, BrickMask::full(), {});
  const Grid copy = grid;
  grid.edit({0, 0, 0}).remove(0, BrickMask::only(0));
  CHECK(copy.voxel({0, 0, 0}));
  CHECK_FALSE(grid.voxel({0, 0, 0}));
}

}  // namespace brickyard
