#include <catch2/catch.hpp>

#include "runtime/damage/bullet_path.hpp"
#include "runtime/query/ray.hpp"
#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/worlds.hpp"

namespace brickyard {
namespace {

constexpr Power wood = 80 * power_unit;

test::PackageBuilder wall(int thickness) {
  return test::PackageBuilder().box({{-40, 0, 0}, {40, 60, thickness}}, "wood");
}

Shot head_on(Power power, std::uint32_t seed = 0) {
  return {.from = test::middle({0, 30, -200}), .direction = {0, 0, 1}, .power = power, .seed = seed};
}

std::map<VoxelCoord, int> damage_of(const World& world) {
  std::map<VoxelCoord, int> damage;
  test::for_each_voxel(test::whole_grid(*world.state()), [&](VoxelCoord at, const Voxel& voxel) {
    if (voxel.damage > 0) damage[at] = voxel.damage;
  });
  return damage;
}

std::map<int, int> by_layer(const std::map<VoxelCoord, int>& damage) {
  std::map<int, int> layers;
  for (const auto& [at, amount] : damage) ++layers[at.z];
  return layers;
}

}  // namespace

TEST_CASE("A bullet's leap ends where its steps would") {
  test::Dice dice(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const bool on_edges = dice.one_in(2);
    const Shot shot{Point::of(dice.point(-300, 300) * (on_edges ? 128 : 77)),
                    dice.point(-2, 2) * (on_edges ? glm::ivec3(1) : dice.point(1, 1 << 19))};
    if (shot.direction == glm::ivec3(0)) continue;
    BulletPath leaper(shot), stepper(shot);
    for (const int edge : {8, 64, 1, 8}) {
      const glm::ivec3 cell = leaper.voxel().vec() & -edge;
      leaper.leave_cell(edge);
      int steps = 0, travelled = 0;
      for (; (stepper.voxel().vec() & -edge) == cell; ++steps) {
        const VoxelCoord before = stepper.voxel();
        stepper.leave_cell(1);
        travelled += stepper.voxel() + normal_of(stepper.entered()) == before ? 1 : 0;
      }
      REQUIRE((steps == travelled && leaper.voxel() == stepper.voxel() && leaper.entered() == stepper.entered()));
    }
  }
}

TEST_CASE("A shot first hits the voxel that a ray hits") {
  test::Dice dice(2);
  test::PackageBuilder level;
  for (int box = 0; box < 40; ++box) level.box(dice.box(-100, 100, 30), "glass");
  level.anchor(level.grid.bounds());
  const WorldState state = level.state();
  for (int trial = 0; trial < 200; ++trial) {
    const Shot shot{Point::of(dice.point(-9000, 9000) * 2 + 1), dice.point(-99999, 99999), 10 * power_unit};
    const RayHit hit = cast_ray(level.grid, {glm::dvec3(shot.from.vec()) / 256.0, shot.direction});
    World world(state);
    const Outcome outcome = test::apply(world, shot);
    REQUIRE(outcome.voxels_removed() == (hit ? 1 : 0));
    if (hit)
      REQUIRE(outcome.rubble[0] ==
              Rubble{brick_of(hit.voxel), level.look("glass").material, BrickMask::only(cell_of(hit.voxel))});
  }
}

TEST_CASE("Each voxel absorbs what is left of its strength") {
  World world(wall(7).state());
  CHECK(test::apply(world, head_on(wood * 5 / 2)).voxels_removed() == 2);
  CHECK(damage_of(world).at({0, 30, 2}) == 128);
  CHECK(test::apply(world, head_on(wood * 6 / 10)).voxels_removed() == 1);
  Shot short_of_it = head_on(100 * wood);
  short_of_it.range = 199;
  CHECK(test::apply(world, short_of_it).voxels_removed() == 0);
}

TEST_CASE("Shots whose powers add up to a voxel's strength remove it") {
  const int shots = GENERATE(2, 4, 5, 8, 10);
  World world(test::PackageBuilder().box({{0, 30, 0}, {1, 31, 1}}, "wood").state());
  for (int shot = 1; shot <= shots; ++shot) {
    CHECK(test::apply(world, head_on(wood / shots)).voxels_removed() == (shot == shots ? 1 : 0));
  }
}

TEST_CASE("Steel stops any bullet, and is not cracked") {
  World world(wall(5).box({{-40, 0, 0}, {40, 60, 1}}, "steel").state());
  CHECK(test::apply(world, head_on(power_limit)).voxels_removed() == 0);
  CHECK(damage_of(world).empty());
}

TEST_CASE("A weak shot cracks the face alone, and a through-shot both faces") {
  const std::uint32_t seed = GENERATE(range(0, 16));
  World weak(wall(7).state()), strong(wall(7).state()), thin(wall(1).state());
  CHECK(test::apply(weak, head_on(wood / 2, seed)).voxels_removed() == 0);
  CHECK(by_layer(damage_of(weak)).size() == 1);
  CHECK(by_layer(damage_of(weak))[0] > 20);
  CHECK(test::apply(strong, head_on(wood * 99, seed)).voxels_removed() == 7);
  auto layers = by_layer(damage_of(strong));
  CHECK((layers.size() == 2 && layers[0] > 20 && layers[6] > 20));
  CHECK(test::apply(thin, head_on(wood * 99, seed)).voxels_removed() == 1);
}

TEST_CASE("Cracks add up to a ragged hole") {
  World world(wall(1).state());
  std::uint64_t removed = 0;
  for (int shot = 0; shot < 6; ++shot) {
    const Point from = test::middle({shot % 3 * 3, 30 + shot / 3 * 3, -9});
    removed += test::apply(world, Shot{from, {0, 0, 1}, wood, 20, static_cast<std::uint32_t>(shot)}).voxels_removed();
  }
  CHECK(removed > 12);
}

TEST_CASE("An oblique wall cracks along its own surface, as widely as a straight one") {
  const int slope = GENERATE(0, 3, 7, 10);  // Tenths.
  const auto front = [&](int x) { return (x + 100) * slope / 10 - 10 * slope; };
  test::PackageBuilder level;
  for (int x = -40; x < 40; ++x) level.box({{x, 0, front(x)}, {x + 1, 60, front(x) + 6}}, "wood");
  World world(level.state()), straight(wall(6).state());
  test::apply(world, head_on(wood / 2));
  test::apply(straight, head_on(wood / 2));
  const auto damage = damage_of(world);
  for (const auto& [at, amount] : damage) REQUIRE(at.z == front(at.x));
  CHECK(damage.size() * 10 > damage_of(straight).size() * 6);
  CHECK(damage.begin()->first.z <= -slope / 3);
}

TEST_CASE("A shot that grazes the steps of a wall cracks it once") {
  test::PackageBuilder level;
  for (int x = 0; x < 80; ++x) level.box({{x, 0, x / 2}, {x + 1, 60, x / 2 + 9}}, "wood");
  World world(level.state());
  const Outcome outcome =
      test::apply(world, Shot{regrid<-8>(VoxelCoord{-20, 30, -10}) + glm::ivec3(0, 9, -200), {2, 0, 1}, 99 * wood});
  CHECK(outcome.voxels_removed() >= 30);
  CHECK(outcome.voxels_removed() <= 81);
  for (const auto& [at, amount] : damage_of(world)) REQUIRE(amount <= 150);
}

TEST_CASE("A level's own crack picture is used, and its hairlines survive") {
  test::PackageBuilder level = wall(3);
  CrackStamp line{200, 200, Bytes(200 * 200)};
  std::fill_n(&line.pixels[100 * 200], 200, 255);
  level.catalog.crack_stamps = {line};
  World world(level.state());
  test::apply(world, head_on(wood, GENERATE(0, 1, 2)));
  const auto damage = damage_of(world);
  const auto deepest = std::ranges::count(damage, 150, [](const auto& voxel) { return voxel.second; });
  CHECK((deepest >= 8 && deepest <= 18));
  CHECK(std::ssize(damage) <= deepest + 8);
}

}  // namespace brickyard
