#include <numbers>

#include <catch2/catch.hpp>

#include "tests/fixtures/grids.hpp"
#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/worlds.hpp"

namespace brickyard {

TEST_CASE("A block has the mass, centre and inertia of the closed forms") {
  test::PackageBuilder level;
  level.box({{8'000'000, 7, -30}, {8'000'100, 27, 30}}, "wood");
  const MassProperties body = weigh(level.grid, level.catalog);
  const double mass = 600 * 5 * 1 * 3;
  CHECK(body.mass == Approx(mass));
  CHECK(glm::distance(body.centre, {400'002.5, 0.85, 0}) < 1e-6);
  const glm::dvec3 moments = glm::dvec3(1 + 9, 25 + 9, 25 + 1) * mass / 12.0;
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) {
      CHECK(body.inertia[row][column] == Approx(row == column ? moments[row] : 0).margin(1e-6));
    }
  }
}

TEST_CASE("A ball, and a dumbbell of two materials, have those of the closed forms") {
  constexpr int radius = 20;
  test::PackageBuilder ball;
  VoxelBox{}.grown(radius).for_each([&](VoxelCoord at) {
    if (glm::length(glm::dvec3(at.vec()) + 0.5) < radius) test::fill(ball.grid, voxels_of(at), ball.look("wood"));
  });
  const MassProperties round = weigh(ball.grid, ball.catalog);
  CHECK(round.mass == Approx(600 * 4 * std::numbers::pi / 3).epsilon(0.005));
  for (int axis = 0; axis < 3; ++axis) CHECK(round.inertia[axis][axis] == Approx(0.4 * round.mass).epsilon(0.005));

  // Two cubes of a metre, whose centres are 3 m apart along x and 1 m along y.
  test::PackageBuilder pair;
  pair.box({{0, 0, 0}, {20, 20, 20}}, "wood").box({{60, 20, 0}, {80, 40, 20}}, "concrete");
  const double wood = 600, concrete = pair.catalog.materials[pair.look("concrete").material].density;
  const double mass = wood + concrete, reduced = wood * concrete / mass;
  const MassProperties body = weigh(pair.grid, pair.catalog);
  CHECK(body.centre.x == Approx(0.5 + 3 * concrete / mass));
  CHECK(body.inertia[0][0] == Approx(mass / 6 + reduced));
  CHECK(body.inertia[2][2] == Approx(mass / 6 + reduced * 10));
  CHECK(body.inertia[0][1] == Approx(-reduced * 3));
}

TEST_CASE("Mass properties are the sums over the voxels") {
  test::Dice dice(GENERATE(1, 2, 3));
  test::PackageBuilder level;
  for (const ChunkCoord at : {ChunkCoord{-1, 0, 2}, ChunkCoord{0, 1, 2}}) {
    level.grid.put(at, test::random_chunk(dice, level.catalog.materials));
  }
  const MassProperties body = weigh(level.grid, level.catalog);
  double mass = 0;
  glm::dvec3 first(0);
  glm::dmat3 inertia(0);
  test::for_each_voxel(level.grid, [&](VoxelCoord at, const Voxel& voxel) {
    const double own = level.catalog.materials[voxel.look.material].density * 0.05 * 0.05 * 0.05;
    const glm::dvec3 arm = (glm::dvec3(at.vec()) + 0.5) * 0.05 - body.centre;
    mass += own;
    first += arm * own;
    inertia += (glm::dmat3(glm::dot(arm, arm) + 0.05 * 0.05 / 6) - glm::outerProduct(arm, arm)) * own;
  });
  CHECK(body.mass == Approx(mass));
  CHECK(glm::length(first) < 1e-9 * mass);
  for (int row = 0; row < 3; ++row) CHECK(glm::distance(body.inertia[row], inertia[row]) < 1e-9 * inertia[0][0]);
}

TEST_CASE("A piece takes its looks, veneers and damage along, and whole chunks without a copy") {
  test::PackageBuilder level;
  level.box({{0, 0, 0}, {20, 200, 4}}, "wood").veneer({{0, 0, 0}, {20, 200, 1}}, Face::neg_z, "tile");
  World world(level.state());
  REQUIRE(world.set_viewers({{{0, 0, 0}, 50}}));
  test::apply(world, Shot{test::middle({10, 30, -5}), {0, 0, 1}, 40 * power_unit});
  const Grid before = world.grid();

  const auto piece = test::apply(world, Carve{{{0, 9, 0}, {20, 10, 4}}}).detached.at(0);
  CHECK(piece->voxels == 20 * 190 * 4);
  CHECK(piece->bounds == VoxelBox{{0, 10, 0}, {20, 200, 4}});
  CHECK(piece->grid().find({0, 2, 0}).chunk == before.find({0, 2, 0}).chunk);
  CHECK(piece->grid().voxel({10, 30, 0})->damage == 128);
  test::for_each_voxel(piece->grid(), [&](VoxelCoord at, const Voxel& voxel) { REQUIRE(before.voxel(at) == voxel); });
  CHECK(piece->grid().find({}).chunk->veneers().faces() == 20 * 54);
  CHECK(world.grid().find({}).chunk->veneers().faces() == 20 * 9);
  CHECK(world.grid().find({0, 2, 0}).presence == Presence::air);

  CHECK(world.memory().debris_bytes > 0);
  CHECK_FALSE(test::apply(world, Discard{piece->id}).error);
  CHECK(world.memory().debris_bytes == 0);
  CHECK(test::apply(world, Discard{piece->id}).error);
}

}  // namespace brickyard
