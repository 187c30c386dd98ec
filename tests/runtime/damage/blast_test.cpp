#include "runtime/damage/blast.hpp"

#include <catch2/catch.hpp>

#include "runtime/query/ray.hpp"
#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/worlds.hpp"

namespace brickyard {
namespace {

constexpr Power wood = 80 * power_unit;

Blast at_origin(int radius, Power power) { return {.radius = radius * points_per_voxel, .power = power, .seed = 7}; }

test::PackageBuilder anchored_block(int half) {
  const VoxelBox box = VoxelBox{}.grown(half);
  return test::PackageBuilder().box(box, "wood").anchor(box);
}

int harm_at(const Grid& grid, VoxelCoord at) { return grid.voxel(at) ? grid.voxel(at)->damage : full_damage; }

}  // namespace

TEST_CASE("The cubemap holds what a ray through each texel finds") {
  test::Dice dice(GENERATE(1, 2, 3));
  test::PackageBuilder level;
  for (int box = 0; box < 50; ++box) {
    if (const VoxelBox own = dice.box(-30, 20, 12); !own.contains({})) level.box(own, "steel");
  }
  const WorldState state = level.state();
  Draft draft(state.ledger);
  Blast blast = at_origin(60, wood);
  blast.at = {37, 101, 200};
  const DepthCube depths = bake_depths(draft, blast);
  int wrong = 0, blocked = 0;
  for (const Face face : all_faces) {
    for (int texel = 0; texel < 32 * 32; ++texel) {
      glm::vec3 way = normal_of(face);
      way[(axis_of(face) + 1) % 3] = static_cast<float>(2 * (texel & 31) - 31) / 32;
      way[(axis_of(face) + 2) % 3] = static_cast<float>(2 * (texel >> 5) - 31) / 32;
      const RayHit hit = cast_ray(level.grid, {glm::dvec3(blast.at.vec()) / 256.0, way});
      const float depth = depths.depth_towards(way);
      wrong += hit ? !(std::abs(depth - hit.distance) < 1e-3) : depth != DepthCube::unblocked;
      blocked += hit ? 1 : 0;
    }
  }
  CHECK(blocked > 1000);
  CHECK(wrong <= 2);  // A ray that meets an edge exactly may go either way.
}

TEST_CASE("The light reaches one voxel past the depth, and always the centre") {
  const float depth = GENERATE(0.0F, 5.0F);
  DepthCube depths(32);
  depths.draw_box({depth - 1e-3F, -99, -99}, {99, 99, 99});
  WorldState state = anchored_block(12).state();
  Draft draft(state.ledger);
  Demolition demolition(draft);
  apply_blast(demolition, at_origin(30, 99 * wood), depths, Strengths(draft.catalog()));
  for (int x = 0; x < 12; ++x) CHECK(draft.solid({x, 0, 0}) == (x > std::max<double>(depth, 1)));
  CHECK(draft.solid({-9, 0, 0}) == (depth == 0));
}

TEST_CASE("Bricks are lit as a look-up of each voxel would light them") {
  test::Dice dice(GENERATE(1, 2, 3));
  DepthCube depths(32);
  for (int box = 0; box < 12; ++box) {
    const glm::vec3 min = dice.vector(-30, 20);
    depths.draw_box(min, min + glm::vec3(dice.vector(1, 25)) * glm::vec3(1, 0.1F, 1));
  }
  const WorldState state = anchored_block(40).state();
  Draft draft(state.ledger);
  Demolition demolition(draft);
  apply_blast(demolition, at_origin(200, 99 * wood), depths, Strengths(draft.catalog()));
  int wrong = 0, dark = 0;
  draft.bounds().for_each([&](VoxelCoord at) {
    const glm::vec3 place = glm::vec3(at.vec()) + 0.5F, size = glm::abs(place);
    const bool lit = std::max({size.x, size.y, size.z}) <= std::max(1.5F, depths.depth_towards(place) + 1);
    wrong += draft.solid(at) == lit;
    dark += !lit;
  });
  CHECK(wrong == 0);
  CHECK(dark > 10'000);
}

TEST_CASE("Power falls linearly to nothing at the radius, with a ragged fifth either way") {
  World world(anchored_block(24).state());
  test::apply(world, at_origin(20, 2 * wood));
  const Grid grid = test::whole_grid(*world.state());
  int wrong = 0, under = 0, over = 0;
  grid.bounds().for_each([&](VoxelCoord at) {
    const double even = std::max(0.0, 1 - glm::length(glm::dvec3(at.vec()) + 0.5) / 20) * 2 * full_damage;
    const int harm = harm_at(grid, at);
    wrong += harm > even * 1.2 + 0.01 || harm < std::min(even * 0.8 - 1, 255.0);
    under += even > 255 && harm < 255;
    over += even < 255 && harm == 255;
  });
  CHECK(wrong == 0);
  CHECK((under > 100 && over > 100));
}

TEST_CASE("Steel and the host's boxes cast shadows") {
  const VoxelBox shield{{-10, -10, 10}, {10, 10, 11}}, behind{{-40, -40, 20}, {40, 40, 21}};
  test::PackageBuilder level;
  level.box(behind, "wood").anchor(behind);
  Blast blast = at_origin(50, 12 * wood);
  if (GENERATE(true, false)) {
    level.box(shield, "steel");
  } else {
    blast.occluders = {{regrid<-8>(shield.min), regrid<-8>(shield.max)}};
  }
  World world(level.state());
  const Outcome outcome = test::apply(world, blast);
  const Grid grid = test::whole_grid(*world.state());
  for (int x = -30; x < 30; ++x) CHECK(harm_at(grid, {x, 3, 20}) == (x >= -20 && x < 20 ? 0 : full_damage));
  REQUIRE(outcome.removed.size() == 1);
  CHECK(outcome.removed[0].material == level.look("wood").material);
}

TEST_CASE("A charge that lies on steel harms what is above it, and nothing below") {
  World world(anchored_block(16).box({{-16, -1, -16}, {16, 0, 16}}, "steel").state());
  test::apply(world, at_origin(14, 20 * wood));
  const Grid grid = test::whole_grid(*world.state());
  CHECK(harm_at(grid, {5, 0, 5}) == full_damage);
  CHECK(harm_at(grid, {0, 9, 0}) == full_damage);
  VoxelBox{{-16, -16, -16}, {16, -2, 16}}.for_each([&](VoxelCoord at) { REQUIRE(harm_at(grid, at) == 0); });
}

}  // namespace brickyard
