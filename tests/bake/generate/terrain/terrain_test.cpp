#include <map>

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "bake/compose/plan.hpp"
#include "formats/image/image.hpp"
#include "runtime/character/character.hpp"
#include "runtime/world/metres.hpp"
#include "tests/bake/generate/terrain/baked_land.hpp"
#include "tests/bake/generate/terrain/plain_terrain.hpp"
#include "tests/bake/scene/level_folder.hpp"
#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/samples.hpp"

namespace brickyard {
namespace {

using Catch::Matchers::Contains;
using test::BakedLand;

const std::string in_blocks = R"("voxel_size": 1)";
const std::string bare_ground = R"("water": {"level": 0}, "caves": {"width": 0}, "plants": [])";

std::string terrain_with(const std::string& keys) { return R"({"type": "terrain", )" + keys + "},"; }

std::string random_terrain(test::Dice& dice) {
  const double width = dice.real(2, 9);
  return terrain_with(fmt::format(
      R"("seed": {}, "position": [{}, {}, {}], "rotation": [0, {}, 0], "mirror": {}, "size": [{}, {}, {}], "wavelength": {},
         "octaves": {}, "water": {{"level": {}, "bank": {}}}, "caves": {{"width": {}, "spacing": {}, "openings": {}}},
         "plants": [{{"cover": 0.3, "height": 5}}, {{"material": "flower", "ground": "sand", "cover": 0.5}}])",
      dice.bits() >> 33, dice.real(-30, 60), dice.real(-40, 50), dice.real(-30, 60),
      dice.one_in(2) ? dice.real(0, 360) : 0, dice.one_in(2), dice.real(30, 70), dice.real(40, 100), dice.real(30, 70),
      dice.one_in(2) ? dice.real(20, 80) : dice.real(200, 500), dice.between(1, 5),
      dice.one_in(2) ? 0 : dice.real(20, 35), dice.between(0, 1) * 6, dice.one_in(5) ? 0 : width,
      width * dice.real(2, 7), dice.real(0, 1)));
}

struct PlainDifferences {
  int voxels = 0;
  std::size_t caves = 0, islands = 0;  ///< The voxels of each that were compared.
};

PlainDifferences differences_from_plain(const Scene& scene, const BakedLand& land) {
  const Placement& placement = scene.placements.at(0);
  const TerrainField field(placement.terrain, placement.transform, scene.catalog.voxel_size);
  const test::PlainTerrain plain(field);
  PlainDifferences found{.caves = plain.cave_voxels, .islands = plain.island_voxels};
  field.bounds().united(land.totals().bounds).for_each([&](VoxelCoord at) {
    const std::optional<std::size_t> slot = plain.slot(at);
    const std::optional<Voxel> voxel = land.grid.voxel(at);
    found.voxels += slot ? !voxel || voxel->look != placement.surfaces[*slot].look : voxel.has_value();
  });
  return found;
}

/// The voxels of water that have air beside or under them.
int hanging_water(const BakedLand& land) {
  int count = 0;
  test::for_each_voxel(land.grid, [&](VoxelCoord at, const Voxel& voxel) {
    if (land.package->catalog().materials[voxel.look.material].form != Form::fluid) return;
    for (const Face face : all_faces) count += face != Face::pos_y && !land.material(at + normal_of(face));
  });
  return count;
}

/// A PNG of 16-bit grey, with its one row stored as it is. Nothing reads its checksums.
std::string deep_png(const std::vector<std::uint16_t>& row) {
  const auto big = [](std::size_t value) {
    return std::string{0, 0, static_cast<char>(value >> 8), static_cast<char>(value)};
  };
  const auto part = [&](const char* tag, const std::string& data) { return big(data.size()) + tag + data + big(0); };
  std::string pixels(1, 0);
  for (const std::uint16_t value : row) pixels += big(value).substr(2);
  const auto length = static_cast<char>(pixels.size());
  const std::string stored = std::string{0x78, 1, 1, length, 0, static_cast<char>(~length), '\xff'} + pixels + big(0);
  return "\x89PNG\r\n\x1a\n" + part("IHDR", big(row.size()) + big(1) + std::string{16, 0, 0, 0, 0}) +
         part("IDAT", stored) + part("IEND", "");
}

}  // namespace

TEST_CASE("noise stays within its range, is smooth, and is the same everywhere") {
  test::Dice dice(1);
  const FractalNoise noise(7, 3, GENERATE(1, 5));
  constexpr double steepest = 5;
  for (int i = 0; i < 2000; ++i) {
    const glm::dvec3 at = dice.vector(-1e4, 1e4), step = dice.vector(0, 0.05);
    REQUIRE(std::max(std::abs(noise.at(at)), std::abs(noise.at(glm::dvec2(at)))) <= 1);
    REQUIRE(std::abs(noise.at(at + step) - noise.at(at)) <= steepest * (step.x + step.y + step.z));
    REQUIRE(std::abs(noise.at(glm::dvec2(at + step)) - noise.at(glm::dvec2(at))) <= steepest * (step.x + step.y));
  }
  CHECK(lattice_hash(1, -2, 3, 4) == 0xaf66186eU);
}

TEST_CASE("a terrain that is baked by chunk is the one that is made voxel by voxel") {
  const test::LevelFolder folder;
  test::Dice dice(5);
  std::size_t caves = 0, islands = 0;
  for (int round = 0; round < 14; ++round) {
    const std::string object = random_terrain(dice);
    INFO(object);
    const Scene scene = folder.scene(object, in_blocks + R"(, "ground": null)");
    const BakedLand land(scene);
    const PlainDifferences found = differences_from_plain(scene, land);
    CHECK(found.voxels == 0);
    CHECK(land.report.floating_pieces == 0);
    CHECK(hanging_water(land) == 0);
    caves += found.caves;
    islands += found.islands;
  }
  CHECK((caves > 100'000 && islands > 100));
}

TEST_CASE("a bare terrain has all its kinds of ground, and a seed gives the same voxels on every platform") {
  const test::LevelFolder folder;
  const BakedLand land(folder.scene(R"({"type": "terrain"})", R"("voxel_size": 0.25)"));
  std::map<std::string, int> counts;
  test::for_each_voxel(land.grid, [&](VoxelCoord at, const Voxel&) { ++counts[land.name(at)]; });
  for (const char* name : {"stone", "soil", "grass", "sand", "gravel", "snow", "water", "weed", "flower"}) {
    INFO(name);
    CHECK(counts[name] > 0);
  }
  CHECK(land.report.findings.empty());
  CHECK(hash_text(land.package->info().state) == "db32110ae08efb38");
  CHECK(BakedLand(folder.scene(terrain_with(R"("seed": 1)"), R"("voxel_size": 0.25)")).package->info().state !=
        land.package->info().state);
}

TEST_CASE("a terrain is the same hill at any voxel size, and the same voxels when moved, turned and mirrored") {
  const test::LevelFolder folder;
  const std::string hill = terrain_with(R"("seed": 3, "size": [16, 12, 16], )" + bare_ground);
  const BakedLand coarse(folder.scene(hill, in_blocks)), fine(folder.scene(hill));
  VoxelBox{{}, {16, 1, 16}}.for_each([&](VoxelCoord at) {
    REQUIRE(std::abs(fine.top(20 * at.x + 10, 20 * at.z + 10) / 20.0 - coarse.top(at.x, at.z)) < 0.65);
  });

  const std::string keys = R"("seed": 4, "size": [20, 12, 14], "octaves": 2, "caves": {"spacing": 9})",
                    size = R"("voxel_size": 0.25)";
  const BakedLand first(folder.scene(terrain_with(keys), size));
  const BakedLand second(folder.scene(
      terrain_with(keys + R"(, "position": [3, -1, 5.25], "rotation": [0, 90, 0], "mirror": true)"), size));
  int wrong = 0;
  test::for_each_voxel(first.grid, [&](VoxelCoord at, const Voxel&) {
    wrong += first.material(at)->name != second.name({at.z + 12, at.y - 4, at.x + 21});
  });
  CHECK((wrong == 0 && first.totals().voxels == second.totals().voxels));
}

TEST_CASE("only the chunks under a terrain's surface are baked, and deep ones are plain rock") {
  const test::LevelFolder folder;
  folder.write("flat.png", deep_png({0}));
  const Scene scene = folder.scene(
      terrain_with(R"("size": [192, 2000, 192], "base": 200, "height_map": "flat.png", )" + bare_ground), in_blocks);
  const Plan plan = make_plan(scene).value();
  CHECK(plan.jobs.size() == 3 * 4 * 3);
  CHECK(plan.mesh(0)->terrain.stack_of({1, 0, 1})->rock_end == 198);
  const BakedLand land(scene);
  CHECK(land.totals().voxels == 192 * 200 * 192);
  CHECK(land.name({99, 199, 99}) + land.name({99, 198, 99}) + land.name({99, 197, 99}) == "grasssoilstone");

  const Scene turned = folder.scene(
      terrain_with(R"("size": [30, 200, 40], "base": 170, "rotation": [0, 25, 0], "position": [0, 3, 0], )" +
                   bare_ground),
      in_blocks);
  CHECK(differences_from_plain(turned, BakedLand(turned)).voxels == 0);
}

TEST_CASE("a height map keeps its 16 bits, reads alike in colour, and is smooth between its pixels") {
  const test::LevelFolder folder;
  const auto land_of = [&](const char* file, const char* size) {
    return BakedLand(folder.scene(
        terrain_with(fmt::format(R"("height_map": "{}", "base": 0, "size": {}, {})", file, size, bare_ground)),
        in_blocks));
  };
  folder.write("deep.png", deep_png({3200, 3232, 3264, 3296}));
  const BakedLand deep = land_of("deep.png", "[4, 2048, 1]");
  for (int x = 0; x < 4; ++x) CHECK(deep.top(x, 0) == 100 + x);

  folder.write("ramp.png", deep_png({0, 51 * 257, 102 * 257, 153 * 257}));
  folder.write("colour.png",
               text_of(encode_png({4, 1, {0, 0, 0, 255, 51, 51, 51, 255, 102, 102, 102, 9, 153, 153, 153, 255}})));
  const BakedLand ramp = land_of("ramp.png", "[80, 100, 3]");
  CHECK(land_of("colour.png", "[80, 100, 3]").package->info().state == ramp.package->info().state);
  for (int x = 30; x < 49; ++x) CHECK(ramp.top(x + 1, 1) - ramp.top(x, 1) == 1);
  CHECK(folder.scene(terrain_with(R"("height_map": "ramp.png")")).files_read.back().filename() == "ramp.png");
}

TEST_CASE("a later object takes the plants whose ground it carves, replaces or paints") {
  const test::LevelFolder folder;
  folder.write("flat.png", deep_png({0}));
  const int top = GENERATE(61, 64);
  const std::string mode = GENERATE("carve", "add", "paint");
  const BakedLand land(folder.scene(
      terrain_with(fmt::format(R"("height_map": "flat.png", "size": [8, 90, 8], "base": {}, "water": {{"level": 0}},
                                  "caves": {{"width": 0}}, "plants": [{{"cover": 1, "height": 5}}])",
                               top)) +
          fmt::format(R"({{"type": "box", "mode": "{}", "position": [0, {}, 0], "size": [4, 1, 8]}})", mode, top - 1),
      in_blocks));
  VoxelBox{{0, top, 0}, {4, top + 5, 8}}.for_each([&](VoxelCoord at) { REQUIRE(land.name(at) == "air"); });
  VoxelBox{{4, top, 0}, {8, top + 2, 8}}.for_each([&](VoxelCoord at) { REQUIRE(land.name(at) == "weed"); });
}

TEST_CASE("a terrain carves or paints with its ground alone") {
  const test::LevelFolder folder;
  const std::string block = R"({"type": "box", "size": [32, 12, 32]},)";
  const BakedLand added(folder.scene(terrain_with(R"("seed": 2)"), in_blocks));
  const BakedLand carved(folder.scene(block + terrain_with(R"("seed": 2, "mode": "carve")"), in_blocks));
  const BakedLand painted(folder.scene(block + terrain_with(R"("seed": 2, "mode": "paint")"), in_blocks));
  VoxelBox{{}, {32, 12, 32}}.for_each([&](VoxelCoord at) {
    const bool is_ground = added.has(at, Form::cube);
    REQUIRE(carved.name(at) == (is_ground ? "air" : "concrete"));
    REQUIRE(painted.name(at) == (is_ground ? added.name(at) : "concrete"));
  });
}

TEST_CASE("a terrain's prefabs stand on their ground, however it is turned") {
  const test::LevelFolder folder;
  folder.level("post", R"({"type": "box", "size": [1, 3, 1], "material": "wood"})");
  const BakedLand land(folder.scene(terrain_with(R"("size": [90, 30, 90], "rotation": [0, 90, 0], "mirror": true,
      "prefabs": [{"source": "post.level.json", "spacing": 4}])"),
                                    in_blocks));
  int posts = 0;
  test::for_each_voxel(land.grid, [&](VoxelCoord at, const Voxel&) {
    const VoxelCoord under = at - glm::ivec3(0, 1, 0);
    if (land.name(at) != "wood" || land.name(under) == "wood") return;
    ++posts;
    REQUIRE(land.name(under) == "grass");
  });
  CHECK(posts > 30);
}

TEST_CASE("a terrain that cannot be made is refused with its cause") {
  const test::LevelFolder folder;
  const auto refusal = [&](const std::string& keys) { return folder.refusal(terrain_with(keys)); };
  folder.write("text.png", "not a picture");
  folder.level("post", R"({"type": "box", "size": [1, 3, 1]})");
  CHECK_THAT(refusal(R"("height_map": "lost.png")"), Contains("root.level.json:2") && Contains("lost.png"));
  CHECK_THAT(refusal(R"("height_map": "text.png")"), Contains("text.png: is not a whole PNG"));
  CHECK_THAT(refusal(R"("water": {"level": 13})"), Contains("above the terrain's own height of 12 m"));
  CHECK_THAT(refusal(R"("water": {"bed": "gravle"})"), Contains("gravel"));
  CHECK_THAT(refusal(R"("caves": {"width": 4, "spacing": 5})"), Contains("twice their width"));
  CHECK_THAT(refusal(R"("prefabs": [{"source": "post.level.json", "spacing": 0.05}])"), Contains("limit"));
  CHECK_THAT(refusal(R"("prefabs": [{"source": "root.level.json"}])"), Contains("cycle"));
  const auto unplanned = [&](const std::string& keys) {
    return make_plan(folder.scene(terrain_with(keys))).error().message;
  };
  CHECK_THAT(unplanned(R"("rotation": [10, 0, 0])"), Contains("is tilted"));
  CHECK_THAT(unplanned(R"("size": [1e7, 1e7, 1e7], "prefabs": [{"source": "post.level.json", "spacing": 1e6}])"),
             Contains("limit"));
  CHECK_THAT(unplanned(R"("size": [3000, 100, 3000])"), Contains("limit") && !Contains("mesh"));
}

TEST_CASE("in the sample landscape the character jumps up a block, and a shot of the rifle removes one") {
  const Scene scene = load_scene(test::samples_folder() / "landscape/landscape.level.json").value();
  const BakedLand land(scene);
  const glm::dvec3 feet = scene.spawns.at(0).feet;
  const VoxelCoord at = VoxelCoord::of(glm::floor(feet));
  REQUIRE(land.top(at.x, at.z) == at.y);

  World world{WorldState(land.package)};
  const Shot shot = Metres(1).shot(feet + glm::dvec3(0, 1.5, 0), {0, -1, 0}, scene.catalog.weapons.rifle.power).value();
  const Outcome outcome = test::apply(world, shot);
  CHECK(outcome.voxels_removed() == (land.has(at, Form::billboard) ? 2 : 1));
  const Grid dug = test::whole_grid(*world.state());
  Character character(feet);
  character.move({scene.catalog, dug}, {}, 1);
  CHECK(character.feet().y == Approx(feet.y - 1));
  character.move({scene.catalog, dug}, {.heading = {0, -1}, .jump = true}, 0.1);
  character.move({scene.catalog, dug}, {.heading = {0, -1}}, 0.45);
  character.move({scene.catalog, dug}, {}, 1);
  CHECK(character.feet().y == Approx(feet.y));
}

}  // namespace brickyard
