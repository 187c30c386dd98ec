#include <set>

#include <catch2/catch.hpp>

#include "runtime/save/save.hpp"
#include "tests/fixtures/random_worlds.hpp"

namespace brickyard {
namespace {

using namespace std::chrono_literals;

Hash hash_of(const Chunk& chunk, const Catalog& catalog) {
  return brickyard::hash_of(encode_chunk(chunk, catalog.materials));
}

void require_same(const Outcome& one, const Outcome& other) {
  REQUIRE_FALSE(one.error);
  REQUIRE(one.command == other.command);
  REQUIRE((one.removed == other.removed && one.rubble == other.rubble && one.placed == other.placed));
  REQUIRE(std::ranges::equal(one.detached, other.detached, [](const auto& a, const auto& b) {
    return a->id == b->id && a->voxels == b->voxels && a->body == b->body && a->bounds == b->bounds;
  }));
}

/// Whatever a grid claims to know must be so in the state of the same frame.
void require_truthful(const World& world) {
  const Ledger& ledger = world.state()->ledger;
  chunks_in(ledger.bounds()).for_each([&](ChunkCoord at) {
    const ChunkView view = world.grid().find(at);
    const auto truth = ledger.find(at).and_then(&ChunkRecord::load).value();
    if (view.presence == Presence::air) REQUIRE(truth == nullptr);
    if (!view.chunk || view.chunk == truth.get()) return;
    REQUIRE(truth != nullptr);
    REQUIRE(hash_of(*view.chunk, world.catalog()) == hash_of(*truth, world.catalog()));
  });
}

Bytes save_of(const World& world) {
  MemorySink sink;
  REQUIRE(write_save(*world.state(), sink));
  return sink.take();
}

}  // namespace

TEST_CASE("Twin worlds agree at every step, whatever their threads, budgets and viewers") {
  test::Dice dice(GENERATE(1, 2, 3));
  const test::Scaffold scaffold(dice, 200);
  const auto package = scaffold.builder().package();
  World plain{WorldState(package)};
  REQUIRE(plain.set_viewers({{{0, 0, 0}, 100}}));
  std::vector<Command> commands;
  std::vector<Outcome> outcomes;
  std::vector<Hash> hashes = {plain.state()->ledger.hash()};
  while (commands.size() < 150) {
    outcomes.push_back(test::apply(plain, commands.emplace_back(scaffold.random_command(dice))));
    hashes.push_back(plain.state()->ledger.hash());
  }

  ThreadPool pool(8);
  const WorldSettings settings =
      GENERATE_REF(WorldSettings{.tasks = &pool, .resident_budget = 30'000, .changed_budget = 0, .batch_time = 0ms},
                   WorldSettings{.tasks = &pool, .changed_budget = 20'000},
                   WorldSettings{.resident_budget = 0, .changed_budget = 0});
  World twin(WorldState(package), settings);
  std::set<ChunkCoord> resident;
  for (std::size_t sent = 0; twin.state()->commands < commands.size() || twin.busy();) {
    for (; sent < commands.size() && sent < twin.state()->commands + 6 && !dice.one_in(3); ++sent) {
      REQUIRE(twin.submit(commands[sent]) == CommandId{sent});
      REQUIRE(twin.set_viewers({{dice.vector(-6, 6), dice.real(0, 4)}, {dice.vector(-20, 20), 1}}));
    }
    const Events& events = twin.update(dice.between(0, 300) * 1us);
    for (const Outcome& outcome : events.outcomes) require_same(outcome, outcomes[std::size_t(outcome.command)]);
    REQUIRE(twin.state()->ledger.hash() == hashes[twin.state()->commands]);
    require_truthful(twin);
    resident.insert(events.loaded.begin(), events.loaded.end());
    for (const ChunkCoord at : events.dropped) resident.erase(at);
    for (const SectionCoord section : events.dirty) {
      if (!twin.grid().find(chunk_of(section)).chunk) resident.erase(chunk_of(section));
    }
    REQUIRE(std::ranges::is_permutation(resident, twin.grid().resident()));
  }
  CHECK(twin.memory().resident_chunks == resident.size());
  CHECK(twin.memory().resident_bytes <= settings.resident_budget);
  CHECK(twin.memory().changed_bytes <= settings.changed_budget);
  CHECK((save_of(twin) == save_of(plain)));
}

TEST_CASE("The same commands give the same hash in every build") {
  test::Dice dice(5);
  const test::Scaffold scaffold(dice, 300);
  World world(scaffold.builder().state());
  for (int step = 0; step < 200; ++step) test::apply(world, scaffold.random_command(dice));
  CHECK(hash_text(world.state()->ledger.hash()) == "202c14ff74af1434");
}

TEST_CASE("The state hash is that of a package with the same voxels") {
  test::Dice dice(4);
  const test::Scaffold scaffold(dice, 100);
  World world(scaffold.builder().state());
  for (int step = 0; step < 50; ++step) test::apply(world, scaffold.random_command(dice));
  const test::PackageBuilder baked{.grid = test::whole_grid(*world.state())};
  CHECK(world.state()->ledger.hash() == baked.package()->info().state);
  CHECK(world.state()->ledger.hash() != scaffold.builder().package()->info().state);
}

}  // namespace brickyard
