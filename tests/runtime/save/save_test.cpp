#include "runtime/save/save.hpp"

#include <catch2/catch.hpp>

#include "tests/fixtures/random_worlds.hpp"
#include "tests/fixtures/scratch_folder.hpp"

namespace brickyard {
namespace {

Bytes save_of(const WorldState& state) {
  MemorySink sink;
  REQUIRE(write_save(state, sink));
  return sink.take();
}

Result<WorldState> load(Bytes save, const std::shared_ptr<const Package>& package) {
  return read_save(open_memory(std::move(save), "test.save"), WorldState(package));
}

/// A post with its top cut off.
Bytes small_save(const std::shared_ptr<const Package>& package) {
  World world{WorldState(package)};
  REQUIRE(test::apply(world, Carve{{{0, 4, 0}, {3, 5, 3}}}).detached.size() == 1);
  return save_of(*world.state());
}

std::shared_ptr<const Package> post(int height) {
  return test::PackageBuilder().box({{0, 0, 0}, {3, height, 3}}).package();
}

}  // namespace

TEST_CASE("A game goes on from its save as if it had never stopped") {
  test::Dice dice(GENERATE(1, 2, 3));
  const test::Scaffold scaffold(dice, 150);
  const auto package = scaffold.builder().package();
  World world{WorldState(package)};
  for (int step = 0; step < 40; ++step) test::apply(world, scaffold.random_command(dice));
  World resumed(load(save_of(*world.state()), package).value());
  REQUIRE_FALSE(world.state()->debris.empty());
  CHECK(std::ranges::equal(resumed.state()->debris, world.state()->debris, {}, &Debris::body, &Debris::body));
  for (int step = 0; step < 40; ++step) {
    const Command command = scaffold.random_command(dice);
    REQUIRE(test::apply(resumed, command).command == test::apply(world, command).command);
    REQUIRE(resumed.state()->ledger.hash() == world.state()->ledger.hash());
  }
  CHECK((save_of(*resumed.state()) == save_of(*world.state())));
}

TEST_CASE("A save holds the difference alone") {
  const auto package = test::PackageBuilder().box({{0, 0, 0}, {2000, 9, 500}}).package();
  World world{WorldState(package)};
  test::apply(world, Carve{{{9, 8, 9}, {10, 9, 10}}});
  CHECK(save_of(*world.state()).size() < 500);
  CHECK(package->bytes() > 10'000);
}

TEST_CASE("A save that is cut short or changed in any byte is refused") {
  const auto package = post(9);
  const Bytes save = small_save(package);
  REQUIRE(load(save, package));
  for (std::size_t at = 0; at < save.size(); ++at) {
    REQUIRE_FALSE(load(Bytes(save.data(), save.data() + at), package));
    Bytes changed = save;
    changed[at] ^= 0x10;
    REQUIRE_THAT(load(changed, package).error().message, Catch::StartsWith("test.save"));
  }
}

TEST_CASE("A save of another package is refused by name") {
  const Result<WorldState> state = load(small_save(post(9)), post(8));
  REQUIRE_FALSE(state);
  CHECK(state.error().fault == Fault::input);
  CHECK_THAT(state.error().message, Catch::Contains("another package") && Catch::Contains("test.bricks"));
}

TEST_CASE("A later version's section is skipped, unless it is required") {
  const auto package = post(9);
  constexpr std::array<std::string_view, 4> tags = {"package", "world", "chunks", "debris"};
  const Container own = Container::open(open_memory(save_of(WorldState(package)), ""), FileKind::save, tags).value();
  const auto with_section = [&](bool required) {
    MemorySink sink;
    ContainerWriter file = ContainerWriter::begin(sink, FileKind::save).value();
    for (const std::string_view tag : tags) REQUIRE(file.add_section(std::string(tag), own.section(tag).value()));
    REQUIRE(file.add_section("weather", bytes_of("rain"), required));
    REQUIRE(file.finish());
    return load(sink.take(), package);
  };
  CHECK(with_section(false).value().ledger.voxels() == 81);
  CHECK_THAT(with_section(true).error().message, Catch::Contains("weather") && Catch::Contains("later version"));
}

TEST_CASE("A save may replace the file that the state came from") {
  const test::ScratchFolder folder;
  const auto package = folder.write("a.bricks", text_of(test::PackageBuilder().box({{0, 0, 0}, {3, 9, 3}}).bytes()));
  const auto save = folder.write("a.save", text_of(small_save(post(9))));
  REQUIRE(write_save(open_state(package, save).value(), save));
  CHECK(open_state(package, save)->ledger.voxels() == 36);
  CHECK(open_state(package)->ledger.voxels() == 81);
}

}  // namespace brickyard
