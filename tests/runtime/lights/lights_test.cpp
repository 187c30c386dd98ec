#include <catch2/catch.hpp>

#include "runtime/lights/shining.hpp"
#include "runtime/replication/repair.hpp"
#include "runtime/save/save.hpp"
#include "tests/fixtures/random_worlds.hpp"

namespace brickyard::test {
namespace {

/// Adds a light at the box's lowest corner that belongs to the voxels in it.
void fit_light(PackageBuilder& level, const VoxelBox& box) {
  Fitting fitting{static_cast<std::uint32_t>(level.catalog.lights.size())};
  box.for_each([&](VoxelCoord at) {
    if (level.grid.voxel(at)) fitting.voxels.push_back(at);
  });
  level.catalog.lights.push_back(
      {.kind = LightKind::spot, .position = glm::dvec3(box.min.vec()) * level.catalog.voxel_size});
  if (!fitting.voxels.empty()) level.catalog.fittings.push_back(std::move(fitting));
}

/// A floor, and on it a post with a lamp of eight voxels on top.
PackageBuilder lamp_post() {
  PackageBuilder level;
  level.box({{-60, 0, -60}, {60, 1, 60}}).box({{0, 1, 0}, {2, 40, 2}}, "wood").box({{0, 40, 0}, {2, 42, 2}}, "glass");
  fit_light(level, {{0, 40, 0}, {2, 42, 2}});
  return level;
}

constexpr Carve fell_post{{{0, 1, 0}, {2, 20, 2}}};

LightState light_in(const WorldState& state, std::uint32_t light = 0) {
  return state_of_light(state, light, state.pieces());
}

WorldState reloaded(const WorldState& state, std::shared_ptr<const Package> package) {
  MemorySink save;
  REQUIRE(write_save(state, save));
  return read_save(open_memory(save.take(), "save"), WorldState(std::move(package))).value();
}

TEST_CASE("a light goes out with half of its voxels, resident or not, and new voxels do not light it") {
  World world(lamp_post().state());
  const WorldState untouched = *world.state();
  apply(world, Carve{{{0, 41, 0}, {2, 42, 1}}});
  apply(world, Carve{{{0, 41, 1}, {1, 42, 2}}});
  CHECK(shining_lights(*world.state(), {}) == world.catalog().lights);
  CHECK(changed_lights(untouched, *world.state()).empty());
  apply(world, Carve{{{1, 41, 1}, {2, 42, 2}}});
  apply(world, Place{{{0, 41, 0}, {2, 42, 2}}});
  CHECK(shining_lights(*world.state(), {}).empty());
  CHECK(changed_lights(untouched, *world.state()) == std::vector<std::uint32_t>{0});
}

TEST_CASE("a light moves with its piece, and goes out when that is discarded or settles inside something") {
  World world(lamp_post().state());
  apply(world, fell_post);
  WorldState fallen = *world.state();
  fallen.motions[DebrisId{0}].pose = {{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}, {0, 0.25, 1}};
  CHECK(light_in(fallen).piece == DebrisId{0});
  CHECK(glm::distance(light_in(fallen).position, {-2, 0.25, 1}) < 1e-12);
  CHECK(light_in(fallen).axes[1] == glm::dvec3(-1, 0, 0));

  apply(world, Place{{{-4, 30, -4}, {4, 50, 4}}, {}, true});
  apply(world, GENERATE(as<Command>(), Discard{}, Settle{}));
  CHECK(!light_in(*world.state()).lit);
}

TEST_CASE("a light that settles at any angle stays lit where it lands, and can be put out there") {
  const auto package = lamp_post().package();
  Dice dice(1);
  for (int round = 0; round < 40; ++round) {
    World world{WorldState(package)};
    apply(world, fell_post);
    const Point at = middle({20, 30, 20}) + dice.point(-200, 200);
    const PiecePose pose{DebrisId{0}, {0, 40, 0}, at, {dice.point(-100, 100), dice.between(1, 100)}};
    const bool sinks = dice.one_in(2);
    apply(world, Settle{pose, sinks ? 64 : 0});
    const LightState now = light_in(reloaded(*world.state(), package));
    REQUIRE(now.lit);
    REQUIRE(now.piece.has_value() != sinks);
    const glm::dvec3 fall = glm::dvec3(at.vec()) / 256.0 - now.position / 0.05;
    REQUIRE(glm::distance(fall, {0, sinks ? std::round(fall.y) : 0, 0}) < 1e-6);
    REQUIRE(now.axes == pose.in_voxels().axes);
    if (!sinks) continue;
    const VoxelCoord landed = VoxelCoord::of(glm::floor(now.position / 0.05));
    apply(world, Carve{voxels_of(landed).grown(4)});
    REQUIRE(!light_in(*world.state()).lit);
  }
}

TEST_CASE("a light is with whichever has most of its voxels, through cuts, splits, saves and repairs") {
  Dice dice(GENERATE(1, 2, 3));
  const Scaffold scaffold(dice, 60);
  PackageBuilder level = scaffold.builder();
  for_each_voxel(scaffold.builder().grid, [&](VoxelCoord at, const Voxel&) {
    if (dice.one_in(150)) fit_light(level, {at, at + dice.point(1, 4)});
  });
  const auto package = level.package();
  World world{WorldState(package)}, idle{WorldState(package)};
  for (int count = 0; count < 200; ++count) {
    Command command = scaffold.random_command(dice);
    if (std::holds_alternative<Place>(command)) continue;
    std::vector<PiecePose> pieces;
    for (const auto& piece : world.state()->debris) pieces.push_back({piece->id});
    if (auto* shot = std::get_if<Shot>(&command)) shot->pieces = pieces;
    if (auto* blast = std::get_if<Blast>(&command)) blast->pieces = pieces;
    apply(world, command);
    apply(idle, Discard{});
  }
  const Divergence divergence =
      find_divergence(StateDigest::of(*world.state()), StateDigest::of(*idle.state())).value();
  REQUIRE(apply_repair(idle, write_repair(*world.state(), divergence).value()));
  idle.finish();

  const Grid grid = whole_grid(*world.state());
  for (const WorldState& state : {*world.state(), reloaded(*world.state(), package), *idle.state()}) {
    CHECK(replica_hash(state) == replica_hash(*world.state()));
    int out = 0, carried = 0;
    for (const Fitting& fitting : level.catalog.fittings) {
      const auto has_most = [&](const auto& holder) {
        const auto held = [&](VoxelCoord at) { return holder.voxel(at).has_value(); };
        return 2 * std::ranges::count_if(fitting.voxels, held) > std::ssize(fitting.voxels);
      };
      std::optional<DebrisId> carrier;
      for (const auto& piece : state.debris) carrier = has_most(*piece) ? piece->id : carrier;
      const LightState now = light_in(state, fitting.light);
      REQUIRE(now.lit == (carrier || has_most(grid)));
      REQUIRE(now.piece == carrier);
      out += now.lit ? 0 : 1;
      carried += carrier ? 1 : 0;
    }
    CHECK(out > 0);
    CHECK(carried > 0);
  }
}

TEST_CASE("a point light that lands under its lamp shines from the other side, if that is free") {
  PackageBuilder level;
  level.box({{-9, 0, -9}, {9, 1, 9}}).box({{0, 20, 0}, {4, 23, 4}});
  const bool covered = GENERATE(false, true);
  fit_light(level, {{0, 20, 0}, {4, 21, 4}});
  level.catalog.lights[0] = {.position = {0.1, 0.875, 0.1}};
  World world(level.state());
  apply(world, Carve{{{0, covered ? 22 : 21, 0}, {4, 23, 4}}});
  apply(world, Settle{{}, 64});
  CHECK(light_in(*world.state()).position.y == Approx(covered ? -0.075 : 0.225));
}

TEST_CASE("a lamp does not settle if it cannot be read whether its light is buried") {
  PackageBuilder level;
  level.box({{0, 0, 0}, {50, 1, 9}}).box({{70, 0, 0}, {72, 9, 9}}).box({{40, 20, 0}, {44, 22, 4}});
  fit_light(level, {{40, 20, 0}, {44, 21, 4}});
  level.catalog.lights[0] = {.position = glm::dvec3(71, 20.5, 2) * level.catalog.voxel_size};
  Bytes bytes = level.bytes();
  const auto whole = level.package();
  bytes[find_at(whole->read_region(whole->regions()[0]).value(), ChunkCoord{1, 0, 0})->blob.offset] ^= 1;
  World world(WorldState(Package::open(open_memory(bytes, "hurt.bricks")).value()));
  REQUIRE(apply(world, Carve{{{40, 21, 0}, {44, 22, 4}}}).detached.size() == 1);
  const Hash before = replica_hash(*world.state());
  CHECK(apply(world, Settle{{}, 64}).error.has_value());
  CHECK(replica_hash(*world.state()) == before);
}

TEST_CASE("a light follows the splinter that has it") {
  World world(lamp_post().state());
  apply(world, fell_post);
  apply(world, Blast{.at = middle({1, 35, 1}), .radius = 3 * 256, .power = 9000 * power_unit, .pieces = {PiecePose()}});
  CHECK(light_in(*world.state()).piece == DebrisId{1});
}

TEST_CASE("a package whose fittings name no light or piece is refused") {
  PackageBuilder level = lamp_post();
  level.catalog.fittings = {GENERATE(Fitting{1, {}, {{}}}, Fitting{0, 0, {{}}}, Fitting{}, Fitting{0, {}, {{}, {}}})};
  CHECK_THAT(Package::open(open_memory(level.bytes(), "a")).error().message, Catch::Contains("fittings"));
}

}  // namespace
}  // namespace brickyard::test
