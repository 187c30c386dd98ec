#include "runtime/damage/blast.hpp"

#include <catch2/catch.hpp>

#include "runtime/query/ray.hpp"
#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/worlds.hpp"

namespace brickyard {
namespace {

constexpr Power wood_power = 80 * power_unit;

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
  Blast blast = at_origin(60, wood_power);
  blast.at = {37, 101, 200};
  const DepthCube depths = bake_depths(find_occluders(draft, blast), blast.resolution);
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
  apply_blast(demolition, at_origin(30, 99 * wood_power), depths, Strengths(draft.catalog()));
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
  apply_blast(demolition, at_origin(200, 99 * wood_power), depths, Strengths(draft.catalog()));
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
  test::apply(world, at_origin(20, 2 * wood_power));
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
  Blast blast = at_origin(50, 12 * wood_power);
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
  test::apply(world, at_origin(14, 20 * wood_power));
  const Grid grid = test::whole_grid(*world.state());
  CHECK(harm_at(grid, {5, 0, 5}) == full_damage);
  CHECK(harm_at(grid, {0, 9, 0}) == full_damage);
  VoxelBox{{-16, -16, -16}, {16, -2, 16}}.for_each([&](VoxelCoord at) { REQUIRE(harm_at(grid, at) == 0); });
}

TEST_CASE("At any height, a plate one voxel thick shields all that is under it and nothing that is on it") {
  const int height = GENERATE(0, 1, 2, 3, 6, 20, 30);
  const VoxelBox on{{-40, 0, -40}, {40, 1, 40}}, under = on.moved({0, -2, 0});
  World world(
      test::PackageBuilder().box(on, "wood").box(under, "wood").box({{-60, -1, -60}, {60, 0, 60}}, "steel").state());
  Blast blast = at_origin(80, 99 * wood_power);
  blast.at.y = height * points_per_voxel;
  test::apply(world, blast);
  const Grid grid = test::whole_grid(*world.state());
  int spared = 0, harmed = 0;
  on.for_each([&](VoxelCoord at) { spared += harm_at(grid, at) < full_damage; });
  under.for_each([&](VoxelCoord at) { harmed += harm_at(grid, at) > 0; });
  CHECK(spared == 0);
  CHECK(harmed == 0);
}

TEST_CASE("Beside an occluder, light is what a segment to each voxel finds") {
  test::Dice dice(GENERATE(1, 2, 3));
  const bool in_blocks = GENERATE(false, true);  // Many of those share whole faces.
  std::vector<Occluder> boxes(40);
  for (Occluder& box : boxes) {
    box.min = glm::vec3(in_blocks ? dice.point(0, 3) * 4 + 2 : dice.point(-24, 16)) + glm::vec3(0.25F, 0.375F, 0.4375F);
    box.max = box.min + glm::vec3(in_blocks ? glm::ivec3(4) : dice.point(1, 6));
  }
  NearShadows near(boxes, 32, glm::vec3(0.25F, 0.375F, 0.4375F) - 24.0F, glm::ivec3(6));
  int wrong = 0, dark = 0;
  BrickBox{}.grown(3).for_each([&](BrickCoord at) {
    const glm::dvec3 corner = glm::dvec3(first_voxel(at).vec()) + glm::dvec3(0.25, 0.375, 0.4375);
    const std::optional<BrickMask> lit = near.lit(corner, BrickMask::full(), {});
    for (int cell = 0; lit && cell < brick_voxels; ++cell) {
      const glm::dvec3 low = corner + glm::dvec3(offset_of(cell)), end = glm::clamp(glm::dvec3(0), low, low + 1.0);
      const bool blocked = std::ranges::any_of(boxes, [&](const Occluder& box) {
        const glm::dvec3 one = glm::dvec3(box.min) / end, other = glm::dvec3(box.max) / end;
        const glm::dvec3 from = glm::min(one, other), to = glm::max(one, other);
        return std::max({0.0, from.x, from.y, from.z}) < std::min({1.0, to.x, to.y, to.z});
      });
      wrong += lit->test(cell) == blocked;
      dark += blocked;
    }
  });
  CHECK(dark > 2000);
  CHECK(wrong <= dark / 500);  // A segment that meets an edge exactly may go either way.
}

TEST_CASE("A charge on a breakable shield takes its whole front") {
  const VoxelBox wall{{-20, -20, GENERATE(0, 1, 6)}, {20, 20, 20}};
  const std::vector<Occluder> boxes = {{{-20, -20, wall.min.z}, {0, 20, 20}}, {{0, -20, wall.min.z}, {20, 20, 20}}};
  const BrickMask cells = BrickMask::of(wall, {1, 0, 0});
  CHECK(NearShadows(boxes, 32, {}, {2, 1, 1}).lit({8, 0, 0}, cells, cells) == cells - cells.beyond(Face::neg_z, {}));
}

}  // namespace brickyard
