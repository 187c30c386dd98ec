#include <map>
#include <set>

#include <catch2/catch.hpp>

#include "runtime/character/character.hpp"
#include "runtime/query/firm_ray.hpp"
#include "runtime/save/save.hpp"
#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/worlds.hpp"

namespace brickyard {
namespace {

test::PackageBuilder wetland() {
  test::PackageBuilder builder;
  builder.catalog.materials.put({.name = "water", .strength = 1, .form = Form::fluid});
  builder.catalog.materials.put({.name = "weed", .strength = 1, .form = Form::billboard});
  return builder;
}

std::string material_at(const World& world, VoxelCoord at) {
  const std::optional<Voxel> voxel = test::whole_grid(*world.state()).voxel(at);
  return voxel ? world.catalog().materials[voxel->look.material].name : "air";
}

/// A level with one loose asset.
WorldState with_piece(const test::PackageBuilder& level, const test::PackageBuilder& piece) {
  WorldState state = level.state();
  state.debris = {make_debris(DebrisId{state.debris_made++}, piece.grid, level.catalog)};
  return state;
}

/// The rules for carving among fluids and billboards, a voxel at a time. The anchors are the firm voxels at y = 0.
class PlainWetland {
 public:
  std::map<VoxelCoord, Form> voxels;

  PlainWetland(const Grid& grid, const MaterialTable& materials) {
    test::for_each_voxel(grid, [&](VoxelCoord at, const Voxel& it) { voxels[at] = materials[it.look.material].form; });
  }

  /// Returns how many voxels detach.
  std::size_t carve(const VoxelBox& box) {
    std::vector<VoxelCoord> cut, gone;
    box.for_each([&](VoxelCoord at) {
      if (has(at, Form::cube)) cut.push_back(at);
      if (voxels.erase(at) != 0) gone.push_back(at);
    });
    const std::size_t carved = gone.size();
    for (const VoxelCoord at : cut) {
      for (const Face face : all_faces) {
        for (const VoxelCoord loose : piece_if_loose(at + normal_of(face))) {
          voxels.erase(loose);
          gone.push_back(loose);
        }
      }
    }
    for (VoxelCoord at : gone) {
      for (++at.y; has(at, Form::billboard); ++at.y) voxels.erase(at);
    }
    return gone.size() - carved;
  }

 private:
  [[nodiscard]] bool has(VoxelCoord at, Form form) const { return voxels.contains(at) && voxels.at(at) == form; }

  [[nodiscard]] std::set<VoxelCoord> piece_if_loose(VoxelCoord start) const {
    std::set<VoxelCoord> piece;
    for (std::vector<VoxelCoord> open = {start}; !open.empty();) {
      const VoxelCoord at = open.back();
      open.pop_back();
      if (!has(at, Form::cube) || !piece.insert(at).second) continue;
      if (at.y == 0) return {};
      for (const Face face : all_faces) open.push_back(at + normal_of(face));
    }
    return piece;
  }
};

}  // namespace

TEST_CASE("Water carries nothing, and stays when what stood in it falls") {
  World world(wetland().box({{0, 0, 0}, {20, 70, 20}}, "water").box({{8, 0, 8}, {10, 75, 10}}).state());
  const Outcome outcome = test::apply(world, Carve{{{8, 2, 8}, {10, 3, 10}}});
  REQUIRE(outcome.detached.size() == 1);
  CHECK(outcome.detached[0]->voxels == 4 * 72);
  CHECK(world.state()->ledger.voxels() == 396 * 70 + 4 * 2);
  CHECK(test::apply(world, Carve{{{0, 0, 0}, {20, 10, 20}}}).detached.empty());
  CHECK(material_at(world, {3, 10, 3}) == "water");
}

TEST_CASE("A plant goes in the command that takes its ground, across chunks too") {
  const int top = GENERATE(20, 62, 64);
  World world(wetland().box({{0, 0, 0}, {2, top, 1}}).box({{0, top, 0}, {2, top + 4, 1}}, "weed").state());
  const Outcome dug = test::apply(world, Carve{voxels_of(VoxelCoord{0, top - 1, 0})});
  CHECK((dug.voxels_removed() == 5 && dug.detached.empty()));
  CHECK(material_at(world, {1, top + 3, 0}) == "weed");
  const Outcome felled = test::apply(world, Carve{{{0, 0, 0}, {2, 1, 1}}});
  CHECK(felled.voxels_removed() == 2 + 4);
  CHECK(felled.detached.at(0)->voxels == 2U * top - 3);
  CHECK(world.state()->ledger.voxels() == 0);
}

TEST_CASE("Shots, firm rays and the character pass through water and plants, and a blast takes only the plants") {
  const test::PackageBuilder builder = wetland()
                                           .box({{-40, 0, -40}, {40, 1, 40}}, "wood")
                                           .box({{-40, 1, -40}, {40, 5, 40}}, "water")
                                           .box({{0, 5, 0}, {1, 8, 1}}, "weed");
  CHECK(cast_firm_ray(builder.grid, builder.catalog.materials, {{0.5, 20, 0.5}, {0, -1, 0}}).voxel == VoxelCoord{});
  Character character({0.025, 1, 0.025});
  character.move({builder.catalog, builder.grid}, {}, 1);
  CHECK(character.feet().y == Approx(0.05));

  World world(builder.state());
  const Outcome shot = test::apply(world, Shot{test::middle({0, 20, 0}), {0, -1, 0}, 80 * power_unit});
  CHECK(shot.removed == std::vector<MaterialCount>{{builder.look("wood").material, 1}});
  const Grid grid = test::whole_grid(*world.state());
  CHECK((grid.voxel({1, 0, 0})->damage > 0 && grid.voxel({1, 1, 0})->damage == 0));
  const Outcome blast = test::apply(world, Blast{test::middle({0, 5, 0}), 2 * points_per_voxel, 1000 * power_unit});
  CHECK(blast.removed == std::vector<MaterialCount>{{builder.look("weed").material, 3}});
}

TEST_CASE("What is placed or settles takes the place of water, and rests only on what is firm") {
  const test::PackageBuilder builder =
      wetland().box({{0, 0, 0}, {9, 1, 9}}).box({{0, 1, 0}, {9, 9, 9}}, "water").box({{20, 50, 0}, {23, 52, 2}});
  World world(builder.state());
  const Outcome placed = test::apply(world, Place{{{0, 1, 0}, {1, 3, 1}}, builder.look("brick")});
  CHECK((placed.placed == 2 && placed.voxels_removed() == 2));
  CHECK(test::apply(world, Place{{{0, 1, 0}, {1, 10, 1}}, builder.look("water")}).placed == 1);
  CHECK(test::apply(world, Place{voxels_of(VoxelCoord{7, 9, 7}), builder.look("sand")}).detached.size() == 1);

  const DebrisId id = test::apply(world, Carve{{{22, 50, 0}, {23, 52, 2}}}).detached.at(0)->id;
  const Outcome sunk = test::apply(world, Settle{{id, {20, 50, 0}, regrid<-8>(VoxelCoord{4, 9, 4})}, 20});
  CHECK((sunk.placed == 8 && sunk.voxels_removed() == 8));
  CHECK(material_at(world, {4, 1, 4}) == "concrete");
}

TEST_CASE("Shots and firm rays pass through the water of a loose asset, which still holds it together") {
  const int edge = GENERATE(5, 40);  // An array, and a grid.
  World world(
      with_piece(wetland(), wetland().box({{0, 1, 0}, {edge, 9, edge}}, "water").box({{0, 1, 0}, {1, 2, 3}}, "wood")));
  const std::vector<PosedPiece> pieces = world.state()->pieces();
  const Ray down{{0.5, 20, 1.5}, {0, -1, 0}};
  CHECK(cast_ray(pieces, down, 0.05)->voxel.y == 8);
  CHECK(cast_ray(pieces, down, 0.05, &world.catalog().materials)->voxel.y == 1);
  const Shot shot{.from = test::middle({0, 20, 1}), .direction = {0, -1, 0}, .power = 500 * power_unit, .pieces = {{}}};
  const Strike strike = test::apply(world, shot).struck.at(0);
  CHECK(strike.entry == VoxelCoord{0, 1, 1});
  CHECK(strike.after->voxels == strike.before->voxels - 1);
  CHECK(strike.splinters.empty());
}

TEST_CASE("A loose asset does not settle on its own plant") {
  const test::PackageBuilder floor = wetland().box({{0, 0, 0}, {9, 1, 9}});
  test::PackageBuilder pot = wetland().box({{2, 1, 2}, {3, 4, 3}}, "weed").box({{2, 4, 2}, {4, 6, 4}}, "brick");
  SECTION("It comes loose again, whole") {
    World world(with_piece(floor, pot));
    const Outcome outcome = test::apply(world, Settle{});
    CHECK(outcome.placed == 0);
    CHECK(outcome.detached.at(0)->voxels == 3 + 8);
  }
  SECTION("It sinks until something firm touches") {
    World world(with_piece(floor, pot));
    CHECK(test::apply(world, Settle{{}, 9}).detached.empty());
    CHECK(material_at(world, {3, 1, 3}) == "brick");
  }
  SECTION("A part that hangs on the plant of another comes loose") {
    World world(with_piece(floor, pot.box({{3, 1, 2}, {4, 2, 3}}, "wood").box({{4, 1, 2}, {5, 2, 3}}, "water")));
    const Outcome outcome = test::apply(world, Settle{});
    CHECK((material_at(world, {3, 1, 2}) == "wood" && material_at(world, {4, 1, 2}) == "water"));
    CHECK(outcome.detached.at(0)->voxels == 3 + 8);
  }
}

TEST_CASE("A voxel that is wider than a crack takes a shot alone") {
  test::PackageBuilder builder;
  builder.catalog.voxel_size = 1;
  World world(builder.box({{0, 0, 0}, {9, 3, 9}}).state());
  CHECK(test::apply(world, Shot{test::middle({4, 9, 4}), {0, -1, 0}, 20 * 400 * power_unit}).voxels_removed() == 1);
  test::for_each_voxel(test::whole_grid(*world.state()), [](VoxelCoord, const Voxel& it) { REQUIRE(it.damage == 0); });
}

TEST_CASE("Carving among water and plants follows the plain rules, and a world from a save does the same") {
  test::Dice dice(GENERATE(range(1, 7)));
  test::PackageBuilder builder = wetland();
  builder.box({{63, 0, 63}, {65, 64, 65}});
  for (int i = 0; i < 150; ++i) {
    VoxelBox box = dice.box(56, 70, 2);
    box.max[dice.between(0, 2)] += dice.between(0, 9);
    builder.box(box, std::array{"wood", "brick", "water", "weed"}[dice.between(0, 3)]);
  }
  World world(builder.state());
  PlainWetland plain(builder.grid, builder.catalog.materials);
  const WorldState untouched = *world.state();
  for (int step = 0; step < 25; ++step) {
    MemorySink save;
    REQUIRE(write_save(*world.state(), save));
    World resumed(read_save(open_memory(save.take(), "a.save"), untouched).value());
    const Carve carve{dice.box(56, 70, 5)};
    std::size_t detached = 0;
    for (const auto& piece : test::apply(world, carve).detached) detached += piece->voxels;
    REQUIRE(detached == plain.carve(carve.box));
    REQUIRE((PlainWetland(test::whole_grid(*world.state()), world.catalog().materials).voxels == plain.voxels));
    REQUIRE(world.state()->ledger.voxels() == plain.voxels.size());
    test::apply(resumed, carve);
    REQUIRE(resumed.state()->ledger.hash() == world.state()->ledger.hash());
  }
}

}  // namespace brickyard
