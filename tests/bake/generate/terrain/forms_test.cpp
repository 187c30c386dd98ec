#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "runtime/support/graph.hpp"
#include "tests/bake/generate/terrain/baked_land.hpp"
#include "tests/bake/scene/level_folder.hpp"
#include "tests/fixtures/random_voxels.hpp"

namespace brickyard {
namespace {

std::string box_object(const VoxelBox& box, std::string_view material, std::string_view mode = "add") {
  return fmt::format(
      R"({{"type": "box", "position": [{}, {}, {}], "size": [{}, {}, {}], "material": "{}", "mode": "{}"}},)",
      box.min.x, box.min.y, box.min.z, box.size().x, box.size().y, box.size().z, material, mode);
}

test::BakedLand in_metre_voxels(const std::string& objects, const std::string& keys = {}) {
  return test::BakedLand(test::LevelFolder().scene(objects, keys + R"("voxel_size": 1)"));
}

/// Whether each chunk's part of the graph is the one that the runtime would find from the voxels.
bool graph_fits_voxels(const test::BakedLand& land) {
  const WorldState state(land.package);
  return std::ranges::all_of(land.grid.resident(), [&](ChunkCoord at) {
    Draft draft(state.ledger);
    const ChunkSupport baked = *draft.support(at);
    const BrickCoord brick = regrid<3>(at) + offset_of(draft.chunk(at)->filled().first());
    static_cast<void>(draft.add(brick, BrickMask::only(0), true));
    SupportGraph graph(draft);
    const ChunkSupport& found = graph.part(at);
    return found.contacts == baked.contacts &&
           std::ranges::equal(found.pieces, baked.pieces, {}, &Piece::voxels, &Piece::voxels);
  });
}

}  // namespace

TEST_CASE("water and plants are no anchors, hold nothing up and never float") {
  const auto land = in_metre_voxels(
      box_object({{0, 0, 0}, {9, 70, 9}}, "water") + box_object({{4, 60, 4}, {5, 68, 5}}, "wood") +
      box_object({{20, 5, 0}, {21, 6, 1}}, "weed") + R"({"type": "marker", "name": "spawn", "position": [1, 1, 1]})");
  CHECK(land.totals().anchors == 0);
  CHECK((land.report.floating_pieces == 1 && land.report.floating_voxels == 8));
  CHECK(std::ranges::count(land.report.findings, "buried-spawn", &Finding::rule) == 0);
}

TEST_CASE("paint that uproots a terrain's plants leaves no empty brick") {
  const auto land = in_metre_voxels(
      R"({"type": "terrain", "size": [8, 8, 8], "base": 8, "water": {"level": 0}, "snow": {"level": 8},
          "caves": {"width": 0}, "plants": [{"cover": 1}]},)" +
      box_object({{0, 7, 0}, {8, 8, 8}}, "tile", "paint"));
  CHECK((land.totals().voxels == 512 && land.totals().bricks == 1));
}

TEST_CASE("a terrain whose edge lies on a row of centres has all of that row") {
  const auto land = in_metre_voxels(R"({"type": "terrain", "position": [0.5, 0, 0], "size": [8, 8, 8], "base": 8,
                                        "water": {"level": 0}, "caves": {"width": 0}, "plants": []})");
  CHECK(land.totals().voxels == 512);
}

TEST_CASE("a floating piece that the bake removes takes its plants along, and leaves the water") {
  const int top = GENERATE(30, 62, 64);
  const auto land = in_metre_voxels(box_object({{0, 9, 0}, {1, top, 1}}, "wood") +
                                        box_object({{0, top, 0}, {1, top + 70, 1}}, "weed") +
                                        box_object({{1, 9, 0}, {2, 12, 1}}, "water"),
                                    R"("checks": {"floating": "remove"},)");
  CHECK((land.totals().voxels == 3 && land.name({1, 9, 0}) == "water"));
}

TEST_CASE("a surface under water has crack planes and takes a veneer, and the water has neither") {
  const auto land =
      in_metre_voxels(box_object({{0, 0, 0}, {9, 64, 9}}, "wood") + box_object({{0, 64, 0}, {9, 70, 9}}, "water") +
                      R"({"type": "veneer", "size": [9, 80, 9], "faces": ["+y"], "material": "tile"})");
  CHECK(land.totals().veneers == 81);
  CHECK(land.grid.find({}).chunk->veneers().faces() == 81);
  CHECK(land.grid.voxel({4, 63, 4})->plane == CrackPlane::across(1));
  CHECK_FALSE(land.grid.voxel({4, 69, 4})->plane);
}

TEST_CASE("paint keeps each voxel's form") {
  const auto land = in_metre_voxels(
      box_object({{0, 0, 0}, {2, 1, 1}}, "wood") + box_object({{0, 1, 0}, {2, 2, 1}}, "water") +
          box_object({{0, 0, 0}, {1, 2, 1}}, "brick", "paint") + box_object({{1, 0, 0}, {2, 2, 1}}, "lava", "paint"),
      R"("materials": {"lava": {"base": "water"}},)");
  CHECK(land.name({0, 0, 0}) + ' ' + land.name({0, 1, 0}) == "brick water");
  CHECK(land.name({1, 0, 0}) + ' ' + land.name({1, 1, 0}) == "wood lava");
}

TEST_CASE("the baked support graph is that of the firm voxels, however forms are mixed") {
  test::Dice dice(GENERATE(range(1, 7)));
  std::string objects = fmt::format(
      R"({{"type": "terrain", "seed": {}, "position": [50, 56, 50], "size": [28, 20, 28], {}}},)", dice.between(0, 99),
      std::array{
          R"("water": {"level": 12})", R"("water": {"level": 12, "material": "glass"})",
          R"("layers": [{"thickness": 2, "material": "water"}], "plants": [{"material": "wood", "cover": 0.3, "height": 4}])"}
          [dice.between(0, 2)]);
  for (int i = 0; i < 30; ++i) {
    objects += box_object(dice.box(55, 66, 8), std::array{"wood", "water", "weed"}[dice.between(0, 2)],
                          std::array{"add", "add", "carve", "paint"}[dice.between(0, 3)]);
  }
  CHECK(graph_fits_voxels(in_metre_voxels(objects)));
  const std::string styles =
      R"("styles": {"rank": {"rules": [{"surfaces": ["floor"], "fields": [{"noise": {"size": 3}, "range": [0.5, 1]}], "material": "flower", "add": 1}]}},)";
  CHECK(graph_fits_voxels(in_metre_voxels(objects + R"({"type": "style", "style": "rank"})", styles)));
}

TEST_CASE("a package has the materials of a landscape only if its level names them") {
  const test::LevelFolder folder;
  CHECK(folder.scene(box_object({{}, {1, 1, 1}}, "wood")).catalog.materials.all().size() ==
        built_in_materials().size());
  folder.level("pond", box_object({{}, {1, 1, 1}}, "Water"));
  const Scene scene = folder.scene(test::prefab("pond"));
  CHECK(test::material_of(scene, 0).form == Form::fluid);
  CHECK_FALSE(scene.catalog.materials.find("snow"));
}

}  // namespace brickyard
