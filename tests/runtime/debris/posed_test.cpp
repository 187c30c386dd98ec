#include <set>

#include <catch2/catch.hpp>
#include <glm/gtc/quaternion.hpp>

#include "runtime/debris/boxes.hpp"
#include "runtime/debris/collider.hpp"
#include "runtime/world/metres.hpp"
#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/worlds.hpp"

namespace brickyard {
namespace {

using test::PackageBuilder;

std::shared_ptr<const Debris> piece_of(const PackageBuilder& level) {
  return make_debris({}, level.grid, level.catalog);
}

/// Cuts loose all that a level has from y = 100 up.
std::shared_ptr<const Debris> cut_loose(World& world) {
  return test::apply(world, Carve{{{-99, 99, -99}, {99, 100, 99}}}).detached.at(0);
}

/// Has a floor whose top is at y = 1, and a voxel for `cut_loose` to take from under what is added at the origin.
PackageBuilder floored() { return PackageBuilder().box({{-60, 0, -60}, {60, 1, 60}}).box({{0, 99, 0}, {1, 100, 1}}); }

glm::dmat3 random_axes(test::Dice& dice) {
  return glm::mat3_cast(glm::normalize(glm::dquat(dice.real(-1, 1), dice.vector(-1, 1))));
}

}  // namespace

TEST_CASE("A small piece is an array that holds and shows all that its grid did") {
  test::Dice dice(GENERATE(1, 2, 3));
  PackageBuilder level;
  for (int box = 0; box < 6; ++box) level.box(dice.box(-70, -62, 5), box % 2 == 0 ? "wood" : "brick");
  level.veneer({{-70, -70, -70}, {-63, -50, -50}}, Face::pos_y, "tile");
  test::for_each_voxel(Grid(level.grid), [&](VoxelCoord at, const Voxel&) {
    level.grid.edit(chunk_of(at)).edit(slot_of(at)).set_damage(cell_of(at), static_cast<Damage>(dice.between(0, 254)));
    level.grid.edit(chunk_of(at)).edit(slot_of(at)).remove_anchors(BrickMask::full());
  });
  const auto piece = piece_of(level);
  REQUIRE(std::holds_alternative<VoxelArray>(piece->storage));
  const Grid grid = piece->grid();
  CHECK(weigh(grid, level.catalog).mass == Approx(weigh(level.grid, level.catalog).mass));
  for (const ChunkCoord at : grid.resident()) {
    CHECK(test::PlainChunk::of(*grid.find(at).chunk) == test::PlainChunk::of(*level.grid.find(at).chunk));
  }

  const Pose pose{random_axes(dice), dice.vector(-5, 5)};
  int hits = 0;
  for (int count = 0; count < 500; ++count) {
    const glm::dvec3 from = dice.vector(-80, -50);
    const Ray own{from, dice.vector(-70, -58) - from, dice.real(0, 2)};
    const RayHit plain = cast_ray(level.grid, own);
    const Ray outer{pose.axes * own.origin + pose.position / 0.05, pose.axes * own.direction, own.range};
    const std::optional<PieceHit> hit = cast_ray(std::array{PosedPiece{piece, pose}}, outer, 0.05);
    REQUIRE(hit.has_value() == static_cast<bool>(plain));
    if (!hit) continue;
    ++hits;
    REQUIRE((hit->voxel == plain.voxel && hit->face == plain.face));
    REQUIRE(hit->distance == Approx(plain.distance).margin(1e-9));
    REQUIRE(hit->surface.veneer == HitSurface::at(plain).veneer);
  }
  CHECK(hits > 5);
}

TEST_CASE("A chip takes a few hundred bytes, and a wall stays in bricks") {
  CHECK(piece_of(PackageBuilder().box({{62, 62, 62}, {65, 65, 65}}))->memory_bytes < 450);
  CHECK(std::holds_alternative<Grid>(piece_of(PackageBuilder().box({{0, 1, 0}, {60, 60, 3}}))->storage));
}

TEST_CASE("Merged boxes hold each voxel once, and say what is not resident") {
  test::Dice dice(GENERATE(1, 2));
  PackageBuilder level;
  level.grid.put({-1, 0, 0}, test::random_chunk(dice, level.catalog.materials));
  std::multiset<VoxelCoord> covered, solid;
  std::vector<VoxelBox> boxes;
  REQUIRE(NearBoxes().find(level.grid, level.catalog.materials, voxels_of(ChunkCoord{-1, 0, 0}), boxes));
  for (const VoxelBox& box : boxes) box.for_each([&](VoxelCoord at) { covered.insert(at); });
  test::for_each_voxel(level.grid, [&](VoxelCoord at, const Voxel& voxel) {
    if (level.catalog.materials[voxel.look.material].form == Form::cube) solid.insert(at);
  });
  CHECK((covered == solid));
  level.grid.put({-1, 0, 0}, nullptr);
  CHECK_FALSE(NearBoxes().find(level.grid, level.catalog.materials, voxels_of(ChunkCoord{-1, 0, 0}), boxes));
  CHECK(merged_boxes(floored().grid, level.catalog.materials, {})->size() == 1);
}

TEST_CASE("A collider is one box for a cuboid or a small piece, and else at most four parts") {
  const auto collider = [](const PackageBuilder& level) {
    return collider_of(*piece_of(level), level.catalog.materials);
  };
  const VoxelBox top{{0, 20, 0}, {40, 22, 20}}, leg{{0, 1, 0}, {4, 20, 4}};
  CHECK(collider(PackageBuilder().box(top)).at(0).box == top);
  const auto chip = collider(PackageBuilder().box({{0, 1, 0}, {3, 2, 1}}).box({{0, 1, 0}, {1, 4, 1}}));
  CHECK((chip.size() == 1 && chip[0].hull.empty()));
  const auto bench = collider(PackageBuilder().box(top).box(leg).box(leg.moved({36, 0, 0})));
  CHECK(bench.size() == 3);
  CHECK(std::ranges::all_of(bench, [](const ConvexPart& part) { return part.hull.empty(); }));

  PackageBuilder steps;
  for (int step = 1; step < 30; ++step) steps.box({{step, step, step}, {step + 3, step + 3, step + 3}});
  CHECK(collider(steps).size() == convex_parts_limit);
  for (const ConvexPart& part : collider(steps)) {
    CHECK(part.hull.size() >= 4);
    for (const VoxelCoord corner : part.hull) CHECK(std::abs(corner.x - corner.y) <= 3);
  }
}

TEST_CASE("A bullet meets the world and posed pieces in their order, and splits a piece") {
  World world(floored().box({{0, 100, 0}, {30, 101, 1}}, "wood").box({{-5, 1, 20}, {5, 30, 21}}, "wood").state());
  const auto rod = cut_loose(world);
  // It stands upright at z = 10, with its voxel 0 at the bottom.
  const PiecePose upright{rod->id, {0, 100, 0}, regrid<-8>(VoxelCoord{1, 1, 10}), {0, 0, 1, 1}};
  const Power wood =
      static_cast<Power>(world.catalog().materials[rod->voxel({0, 100, 0})->look.material].strength) * power_unit;
  const auto fire = [&](VoxelCoord from, int toward) {
    return test::apply(world, Shot{test::middle(from), {0, 0, toward}, wood, 100, 0, {upright}});
  };
  const Outcome from_behind = fire({0, 21, 40}, -1);
  CHECK((from_behind.voxels_removed() == 1 && from_behind.struck.empty()));

  const Outcome outcome = fire({0, 11, 0}, 1);
  CHECK(outcome.voxels_removed() == 0);
  const Strike& strike = outcome.struck.at(0);
  CHECK((strike.entry == VoxelCoord{10, 100, 0} && strike.absorbed == wood));
  CHECK((strike.after->id == rod->id && strike.after->bounds == VoxelBox{{11, 100, 0}, {30, 101, 1}}));
  CHECK(strike.after->voxel({11, 100, 0})->damage > 0);
  CHECK(strike.splinters.at(0)->voxels == 10);
  CHECK(world.state()->debris == std::vector{strike.after, strike.splinters[0]});
  CHECK_FALSE(world.submit(Shot{.direction = {1, 0, 0}, .pieces = {upright, upright}}));
}

TEST_CASE("A bullet that grazes an unseen piece does the same however that is stored") {
  World cut(floored().box({{0, 100, 0}, {5, 104, 3}}, "wood").state());
  const auto as_array = cut_loose(cut);
  REQUIRE(std::holds_alternative<VoxelArray>(as_array->storage));
  Debris as_grid = *as_array;
  as_grid.storage = as_array->grid();
  WorldState other = *cut.state();
  other.debris = {std::make_shared<const Debris>(std::move(as_grid))};
  const auto entry_in = [](const WorldState& state, const Shot& shot) {
    World world{WorldState(state)};
    const Outcome outcome = test::apply(world, shot);
    return outcome.struck.empty() ? std::nullopt : std::optional(outcome.struck[0].entry);
  };
  int hits = 0;
  VoxelBox{{-5, -5, 0}, {6, 6, 1}}.for_each([&](VoxelCoord way) {
    if (way.x == 0 || way.y == 0) return;
    for (const VoxelCoord edge : {VoxelCoord{0, 100, 1}, VoxelCoord{0, 104, 1}, VoxelCoord{5, 104, 1}}) {
      const Point from = regrid<-8>(edge - way.vec()) + glm::ivec3(0, 0, points_per_voxel / 2);
      const Shot shot{.from = from, .direction = way.vec(), .power = power_unit, .first_unseen = as_array->id};
      const std::optional<VoxelCoord> entry = entry_in(*cut.state(), shot);
      REQUIRE((entry == entry_in(other, shot)));
      hits += entry ? 1 : 0;
    }
  });
  CHECK(hits > 100);
}

TEST_CASE("A blast breaks a posed piece, unless the world shields it") {
  World world(floored().box({{0, 100, 0}, {6, 106, 6}}, "wood").box({{-30, 1, 0}, {30, 40, 1}}, "steel").state());
  const auto block = cut_loose(world);
  const PiecePose pose{block->id, {0, 100, 0}, regrid<-8>(VoxelCoord{0, 10, 10}), {1, 2, 3, 9}};
  const auto blast = [&](int z) {
    return test::apply(world,
                       Blast{test::middle({2, 12, z}), 30 * points_per_voxel, 9000 * power_unit, 0, 32, {}, {pose}});
  };
  CHECK(blast(-4).struck.empty());
  CHECK(blast(20).struck.at(0).after == nullptr);
  CHECK(world.state()->debris.empty());
}

TEST_CASE("A piece settles into the air alone, with its veneers and damage turned") {
  World world(floored()
                  .box({{0, 100, 0}, {8, 102, 4}}, "wood")
                  .veneer({{0, 101, 0}, {8, 102, 4}}, Face::pos_y, "tile")
                  .box({{9, 1, 0}, {10, 2, 1}}, "brick")
                  .state());
  test::apply(world, Shot{test::middle({5, 110, 2}), {0, -1, 0}, 40 * power_unit});
  const auto plank = cut_loose(world);
  const Outcome outcome =
      test::apply(world, Settle{{plank->id, {0, 100, 0}, regrid<-8>(VoxelCoord{10, 1, 0}), {0, 0, 1, 1}}});
  CHECK((outcome.placed == 63 && outcome.detached.empty() && world.state()->debris.empty()));
  const Grid grid = test::whole_grid(*world.state());
  CHECK(grid.voxel({9, 1, 0})->look == PackageBuilder().look("brick"));
  CHECK(grid.voxel({8, 6, 2})->damage == 128);
  CHECK(grid.find({}).chunk->veneers().faces() == 32);
  CHECK(grid.find({}).chunk->veneers().find(ChunkVoxel::of({8, 6, 2}), Face::neg_x) == PackageBuilder().look("tile"));
  CHECK(test::apply(world, Settle{{plank->id}}).error);
  CHECK(test::apply(world, Carve{{{0, 1, 0}, {20, 2, 20}}}).detached.at(0)->voxels == 56);
}

TEST_CASE("A settled piece sinks to the world, or else comes loose again") {
  World world(floored().box({{0, 100, 0}, {4, 104, 4}}, "wood").state());
  const Outcome afloat = test::apply(world, Settle{{cut_loose(world)->id}, 98});
  CHECK((afloat.placed == 0 && afloat.detached.at(0)->voxels == 64));
  CHECK(test::apply(world, Settle{{afloat.detached[0]->id}, 99}).placed == 64);
  CHECK(test::whole_grid(*world.state()).voxel({3, 1, 3}));
}

TEST_CASE("However a piece is turned, it holds together as it settles, and a thick one as its centres say") {
  test::Dice dice(GENERATE(range(1, 9)));
  const glm::ivec3 size = GENERATE(glm::ivec3(24, 1, 1), glm::ivec3(20, 1, 15), glm::ivec3(12, 7, 9));
  World world(floored().box({{0, 100, 0}, VoxelCoord{0, 100, 0} + size}, "wood").state());
  PosedPiece piece{cut_loose(world), {random_axes(dice)}};
  piece.pose.position = glm::dvec3(0, 3, 0) + dice.vector(0, 1) - piece.pose.axes * piece.debris->body.centre;
  const PiecePose pose = Metres(0.05).pose(piece).value();
  const Outcome outcome = test::apply(world, Settle{pose});
  const Debris& turned = *std::ranges::max(outcome.detached, {}, &Debris::voxels);
  const auto solid = [&](VoxelCoord at) {
    return std::ranges::any_of(outcome.detached, [&](const auto& part) { return part->solid(at); });
  };
  for (const auto& part : outcome.detached) CHECK((part.get() == &turned || part->voxels == 1));  // A corner may chip.
  CHECK(turned.voxels < 3 * piece.debris->voxels);
  turned.bounds.grown(2).for_each([&](VoxelCoord at) {
    const bool inside =
        piece.debris->solid(VoxelCoord::of(glm::floor(pose.in_voxels().to_piece(glm::dvec3(at.vec()) + 0.5))));
    if ((inside || size.y > 1) && solid(at) != inside) FAIL("a voxel differs");
  });
}

}  // namespace brickyard
