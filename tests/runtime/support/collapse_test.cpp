#include <catch2/catch.hpp>

#include "runtime/save/save.hpp"
#include "tests/fixtures/random_worlds.hpp"
#include "tests/runtime/support/plain_world.hpp"

namespace brickyard {
namespace {

using test::Cells, test::cells_of, test::PlainWorld;

WorldState through_a_save(const WorldState& state, const std::shared_ptr<const Package>& package) {
  MemorySink sink;
  REQUIRE(write_save(state, sink));
  return read_save(open_memory(sink.take(), "test.save"), WorldState(package)).value();
}

}  // namespace

TEST_CASE("What collapses is what a flood of the whole world finds") {
  test::Dice dice(GENERATE(range(0, 12)));
  const test::Scaffold scaffold(dice, 70);
  const auto package = scaffold.builder().package();
  PlainWorld plain(scaffold.builder());
  auto world = std::make_unique<World>(WorldState(package));
  std::size_t detached = 0;
  for (int step = 0; step < 90; ++step) {
    CAPTURE(step);
    if (dice.one_in(20)) world = std::make_unique<World>(through_a_save(*world->state(), package));
    const Command command = scaffold.random_command(dice);
    const Outcome outcome = test::apply(*world, command);
    std::set<Cells> pieces;
    for (const auto& piece : outcome.detached) pieces.insert(cells_of(piece->grid()));
    REQUIRE((pieces == plain.follow(command, outcome)));
    detached += pieces.size();
  }
  CHECK(detached > 0);
  CHECK((cells_of(test::whole_grid(*world->state())) == plain.cells()));
  CHECK(world->state()->ledger.voxels() == plain.cells().size());
}

TEST_CASE("An anchor holds from far beyond what is resident") {
  test::PackageBuilder level;
  level.box({{0, 0, 0}, {2, 12, 2}}).box({{0, 10, 0}, {3000, 12, 2}}).box({{2998, 0, 0}, {3000, 12, 2}});
  World world(level.state());
  CHECK(test::apply(world, Carve{{{0, 2, 0}, {2, 3, 2}}}).detached.empty());
  const Outcome last = test::apply(world, Carve{{{2998, 2, 0}, {3000, 3, 2}}});
  REQUIRE(last.detached.size() == 1);
  CHECK(last.detached[0]->voxels == 3000 * 4 + 2 * 28);
  CHECK(world.state()->ledger.voxels() == 16);
  CHECK(world.memory().resident_chunks == 0);
}

TEST_CASE("A piece that was never anchored stays until a removal touches it") {
  test::PackageBuilder level;
  level.box({{0, 0, 0}, {9, 9, 9}}).box({{0, 10, 0}, {9, 19, 9}});
  World world(level.state());
  CHECK(test::apply(world, Carve{{{4, 8, 4}, {5, 10, 5}}}).detached.empty());
  CHECK(test::apply(world, Carve{{{4, 18, 4}, {5, 19, 5}}}).detached.at(0)->voxels == 9 * 9 * 9 - 1);
}

TEST_CASE("Sand falls where nothing is under it, though it is held at its side") {
  test::PackageBuilder level;
  level.box({{0, 0, 0}, {9, 5, 9}}).box({{0, 5, 0}, {9, 80, 9}}, "sand");
  World world(level.state());
  const Outcome outcome = test::apply(world, Carve{{{3, 4, 3}, {5, 5, 5}}});
  REQUIRE(outcome.detached.size() == 1);
  CHECK(outcome.detached[0]->bounds == VoxelBox{{3, 5, 3}, {5, 80, 5}});
}

}  // namespace brickyard
