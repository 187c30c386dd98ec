#include <atomic>
#include <thread>

#include <catch2/catch.hpp>

#include "tests/fixtures/worlds.hpp"

namespace brickyard {
namespace {

using namespace std::chrono_literals;

constexpr double chunk_metres = 3.2;

/// A low wall along x, one chunk wide and 60 long, so in four regions.
test::PackageBuilder long_wall() { return test::PackageBuilder().box({{0, 0, 10}, {60 * 64, 20, 13}}, "brick"); }

std::vector<ChunkCoord> row(int first, int last) {
  std::vector<ChunkCoord> chunks;
  for (int x = first; x <= last; ++x) chunks.push_back({x, 0, 0});
  return chunks;
}

const Events& look_from(World& world, double chunk, double chunks) {
  REQUIRE(world.set_viewers({{{chunk * chunk_metres, 0, 0}, chunks * chunk_metres}}));
  return world.finish();
}

Shot shot_at(int chunk) { return {test::middle({chunk * 64 + 30, 10, 0}), {0, 0, 1}, 100 * power_unit}; }

/// Counts the reads of the thread that made it.
class WatchedSource final : public Source {
 public:
  explicit WatchedSource(Bytes bytes) : inner_(open_memory(std::move(bytes), "watched")) {}
  std::string name() const override { return inner_->name(); }
  std::uint64_t size() const override { return inner_->size(); }
  Result<> read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
    if (std::this_thread::get_id() == owner_) ++own_reads;
    return inner_->read(offset, into);
  }

  mutable std::atomic<int> own_reads = 0;

 private:
  std::shared_ptr<const Source> inner_;
  std::thread::id owner_ = std::this_thread::get_id();
};

/// Holds `room` bytes.
class SmallSwap final : public Swap {
 public:
  explicit SmallSwap(std::size_t room) : bytes_(room) {}
  Result<> write(std::uint64_t offset, ByteView bytes) override {
    if (offset + bytes.size() > bytes_.size()) return fail(Fault::machine, "the disk is full");
    std::ranges::copy(bytes, &bytes_[offset]);
    return {};
  }
  Result<> read(std::uint64_t offset, std::span<std::uint8_t> into) override {
    std::copy_n(&bytes_[offset], into.size(), into.begin());
    return {};
  }

 private:
  Bytes bytes_;
};

}  // namespace

TEST_CASE("Residency follows a viewer, and lets go a chunk later") {
  World world(long_wall().state());
  CHECK(world.grid().find({30, 0, 0}).presence == Presence::not_resident);
  CHECK(look_from(world, 30.5, 2).loaded == row(28, 32));
  CHECK(world.grid().find({27, 0, 0}).presence == Presence::not_resident);
  CHECK(world.grid().find({30, 1, 0}).presence == Presence::air);
  CHECK(look_from(world, 31.5, 2).dropped.empty());
  CHECK(look_from(world, 32.5, 2).dropped == row(28, 28));
  const std::size_t index_bytes = world.memory().index_bytes;
  CHECK(look_from(world, 500, 2).dropped == row(29, 34));
  CHECK(world.memory().resident_bytes == 0);
  CHECK(world.memory().index_bytes < index_bytes);
}

TEST_CASE("A budget keeps the nearest chunks, and a pin keeps its own regardless") {
  World roomy(long_wall().state());
  look_from(roomy, 30.5, 2);
  World world(long_wall().state(), {.resident_budget = roomy.memory().resident_bytes});
  look_from(world, 30.5, 100);
  CHECK(world.grid().resident() == row(28, 32));
  look_from(world, 10.5, 100);
  CHECK(world.grid().resident() == row(8, 12));
  const PinId pin = world.pin({{40 * 64, 0, 0}, {48 * 64, 64, 64}});
  world.finish();
  CHECK(world.grid().resident() == row(40, 47));
  world.unpin(pin);
  world.finish();
  CHECK(world.grid().resident() == row(8, 12));
}

TEST_CASE("The nearest chunks of all viewers come first") {
  World world(long_wall().state());
  REQUIRE(world.set_viewers({{{5 * chunk_metres, 0, 0}, 50}, {{50 * chunk_metres, 0, 0}, 50}}));
  std::vector<ChunkCoord> first;
  while (first.empty()) first = world.update(0ns).loaded;
  for (const ChunkCoord at : first) CHECK(std::min(std::abs(at.x - 5), std::abs(at.x - 50)) <= 2);
  CHECK(first.front().x < 10);
  CHECK(first.back().x > 40);
}

TEST_CASE("With tasks, the calling thread never reads the package") {
  const auto source = std::make_shared<WatchedSource>(long_wall().bytes());
  const auto package = Package::open(source).value();
  source->own_reads = 0;
  ThreadPool pool(2);
  World world(WorldState(package), {.tasks = &pool});
  CHECK(look_from(world, 3, 2).loaded.size() == 6);
  CHECK(test::apply(world, Carve{{{0, 1, 0}, {60 * 64, 2, 64}}}).detached.size() == 1);
  CHECK(source->own_reads == 0);
}

TEST_CASE("A damaged chunk is reported once, fails the commands that need it, and spoils nothing else") {
  Bytes bytes = long_wall().bytes();
  const auto whole = long_wall().package();
  bytes[find_at(whole->read_region(whole->regions()[0]).value(), ChunkCoord{3, 0, 0})->blob.offset + 9] ^= 1;
  World world(WorldState(Package::open(open_memory(bytes, "hurt.bricks")).value()));
  const Events& events = look_from(world, 3.5, 2);
  REQUIRE(events.errors.size() == 1);
  CHECK_THAT(events.errors[0].message, Catch::Contains("hurt.bricks") && Catch::Contains("3, 0, 0"));
  CHECK(events.loaded.size() == 4);
  CHECK(world.grid().find({3, 0, 0}).presence == Presence::not_resident);
  CHECK(look_from(world, 4, 2).errors.empty());

  CHECK(test::apply(world, Carve{{{100, 5, 0}, {200, 9, 64}}}).error->fault == Fault::damaged);
  CHECK(world.state()->ledger.hash() == whole->info().state);
  CHECK(test::apply(world, Carve{{{100, 5, 0}, {101, 6, 64}}}).voxels_removed() == 3);
}

TEST_CASE("Changed chunks are paged out and never lost, even when the disk fills") {
  const auto package = long_wall().package();
  const std::size_t room = GENERATE(0, 2000, 50'000);
  World plain{WorldState(package)},
      paged(WorldState(package, std::make_shared<SmallSwap>(room)), {.changed_budget = 0});
  std::size_t errors = 0;
  for (int shot = 0; shot < 400; ++shot) {
    test::apply(plain, shot_at(shot % 20));
    REQUIRE(paged.submit(shot_at(shot % 20)));
    errors += paged.finish().errors.size();
  }
  CHECK((errors == 0) == (room == 50'000));
  CHECK((paged.memory().changed_bytes == 0) == (room == 50'000));
  CHECK(paged.state()->ledger.hash() == plain.state()->ledger.hash());
}

TEST_CASE("A change dirties the sections that touch it, corners included") {
  World world(test::PackageBuilder().box({{50, 0, 50}, {80, 80, 80}}).state());
  REQUIRE(world.submit(Carve{{{70, 70, 70}, {71, 71, 71}}}));
  CHECK(world.finish().dirty == std::vector<SectionCoord>{{2, 2, 2}});
  REQUIRE(world.submit(Carve{{{63, 64, 63}, {64, 65, 64}}}));
  std::vector<SectionCoord> around;
  Box<SectionCoord>{{1, 1, 1}, {3, 3, 3}}.for_each([&](SectionCoord at) { around.push_back(at); });
  CHECK(world.finish().dirty == around);
}

TEST_CASE("Voxels placed where the package has none stream like any others") {
  const test::PackageBuilder level = long_wall();
  World world(level.state());
  look_from(world, -100, 2);
  CHECK(test::apply(world, Place{{{-6400, 0, 0}, {-6390, 10, 10}}, level.look("wood")}).placed == 1000);
  CHECK(world.grid().voxel({-6400, 0, 0})->look == level.look("wood"));
  CHECK(look_from(world, 500, 2).dropped == row(-100, -100));
  CHECK(world.grid().find({-100, 0, 0}).presence == Presence::not_resident);
}

TEST_CASE("A copy of the grid and a state stay as they were") {
  World world(long_wall().state());
  look_from(world, 0, 2);
  const Grid grid = world.grid();
  const auto state = world.state();
  test::apply(world, Carve{{{5, 5, 10}, {6, 6, 11}}});
  CHECK_FALSE(world.grid().voxel({5, 5, 10}));
  CHECK(grid.voxel({5, 5, 10}));
  CHECK(state->ledger.hash() == state->ledger.package().info().state);
}

TEST_CASE("What is malformed or past a limit is refused at once") {
  World world(long_wall().state());
  const auto refusal = [&](Command command) { return world.submit(std::move(command)).error().message; };
  CHECK_THAT(refusal(Shot{}), Catch::Contains("zero"));
  CHECK_THAT(refusal(Shot{.direction = {1, 0, 0}, .power = ~Power{0}}), Catch::Contains("limit"));
  CHECK_THAT(refusal(Blast{.radius = Blast::radius_limit + 1}), Catch::Contains("limit"));
  CHECK_THAT(refusal(Blast{.resolution = 7}), Catch::Contains("even"));
  CHECK_THAT(refusal(Carve{{{0, 0, 0}, {1 << 30, 1, 1}}}), Catch::Contains("limit"));
  CHECK_THAT(refusal(Place{{{0, 0, 0}, {1 << 23, 1 << 23, 1 << 23}}}), Catch::Contains("limit"));
  CHECK_THAT(refusal(Place{.look = {MaterialId{999}}}), Catch::Contains("material"));
  CHECK_FALSE(world.set_viewers({{{0, NAN, 0}, 1}}));
  CHECK_FALSE(world.busy());
}

}  // namespace brickyard
