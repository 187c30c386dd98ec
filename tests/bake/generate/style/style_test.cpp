#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "bake/compose/plan.hpp"
#include "bake/generate/style/built_in.hpp"
#include "formats/level/read.hpp"
#include "formats/level/write.hpp"
#include "tests/bake/compose/baked.hpp"
#include "tests/bake/scene/level_folder.hpp"
#include "tests/fixtures/samples.hpp"

using namespace brickyard;
using namespace brickyard::test;
using Catch::Contains;

namespace {

/// Its air starts at voxel 3 on each axis, and is 30 by 24 by 40 voxels.
const std::string plain_room =
    R"({"type": "room", "id": "room", "size": [3.6, 3, 4.6], "walls": [{"thickness": 0.3}]},)";

std::string with_rules(const std::string& rules, double voxel_size = 0.1) {
  return fmt::format(R"("voxel_size": {}, "styles": {{"own": {{"rules": [{}]}}}})", voxel_size, rules);
}

const std::string own_style = R"({"type": "style", "style": "own", "on": "room"},)";

std::uint32_t color_at(const Baked& baked, VoxelCoord at) { return baked.voxels.at(at).look.color.rrggbb(); }

std::string material_at(const Scene& scene, const Baked& baked, VoxelCoord at) {
  return scene.catalog.materials[baked.voxels.at(at).look.material].name;
}

}  // namespace

TEST_CASE("a style's rules find floors, walls, ceilings, heights, borders and edges") {
  const LevelFolder folder;
  const std::string door = R"({"type": "box", "mode": "carve", "position": [1.3, 0.3, 0], "size": [1, 2, 0.3]},)";
  const std::string rules = with_rules(R"(
      {"surfaces": ["floor"], "colors": ["#000001"]}, {"surfaces": ["wall"], "colors": ["#000002"]},
      {"surfaces": ["ceiling"], "colors": ["#000003"]}, {"surfaces": ["wall"], "height": [0.5, 0.7], "colors": ["#000004"]},
      {"surfaces": ["wall"], "top": [0, 0.1], "colors": ["#000005"]},
      {"surfaces": ["floor"], "inset": [0.2, 0.3], "colors": ["#000006"]},
      {"edge": 0.2, "edge_kind": "outer", "colors": ["#000007"]},
      {"surfaces": ["ceiling"], "edge": 0.1, "edge_kind": "inner", "colors": ["#000008"]})");
  const std::string box = R"({"type": "style", "style": "own", "position": [0.3, 0.3, 0.3], "size": [3, 2.4, 4]},)";
  const bool has_box = GENERATE(false, true);
  const Baked baked(folder.scene(plain_room + (has_box ? box : own_style) + door, rules));
  const auto line = [&](VoxelCoord at, glm::ivec3 step, int count) {
    std::string digits;
    for (; count-- > 0; at = at + step) digits += std::to_string(color_at(baked, at));
    return digits;
  };
  CHECK(line({2, 3, 20}, {0, 1, 0}, 24) == "222224422222222222222225");
  CHECK(line({3, 2, 20}, {1, 0, 0}, 5) == "11611");
  CHECK(line({3, 27, 20}, {1, 0, 0}, 3) == "833");
  CHECK(line({9, 15, 2}, {1, 0, 0}, 4) == "2277");
  CHECK(color_at(baked, {1, 15, 20}) == 0xa3a19b);
  CHECK(color_at(baked, {0, 15, 20}) == (has_box ? 0xa3a19b : 2));
}

TEST_CASE("each field draws its pattern in metres, at any size of voxels") {
  const LevelFolder folder;
  const int fine = GENERATE(1, 2);
  const auto wall = [&](const std::string& field) {
    const Baked baked(folder.scene(
        R"({"type": "box", "id": "room", "size": [1.6, 1.6, 0.2]},)" + own_style,
        with_rules(R"({"colors": ["#000"]}, {"colors": ["#000001", "#000002"], "fields": [)" + field + "]}",
                   0.1 / fine)));
    std::vector<std::string> rows(14);
    for (int y = 1; y < 15; ++y) {
      for (int x = 1; x < 15; ++x) rows[y - 1] += std::to_string(color_at(baked, {x * fine, y * fine, 0}));
    }
    return rows;
  };
  const auto tiles = wall(R"({"tiles": {"size": 0.4, "gap": 0.1, "stagger": 0.5, "checker": true}})");
  CHECK(tiles[0] == "11102220111022");
  CHECK(tiles[2] == "00000000000000");
  CHECK(tiles[3] == "20111022201110");
  CHECK(wall(R"({"bands": {"every": 0.5, "width": 0.2}})")[0].find_first_not_of('0') == 1);
  const auto gradient = wall(R"({"gradient": {"from": 0, "to": 1.2}, "range": [0.25, 0.75]})");
  std::string column;
  for (const std::string& row : gradient) column += row[5];
  CHECK(column == "00111222000000");
  for (const char* field :
       {R"({"noise": {"size": 0.2}, "range": [0.3, 1]})", R"({"cells": {"size": 0.4, "gap": 0.1}})"}) {
    std::map<char, int> counts;
    for (const std::string& row : wall(field)) {
      for (const char digit : row) ++counts[digit];
    }
    for (const char digit : {'0', '1', '2'}) CHECK(counts[digit] > 25);
  }
}

TEST_CASE("a style follows its object through a move, a turn and a mirror") {
  const LevelFolder folder;
  const std::string style = GENERATE("crypt", "overgrown");
  folder.level("part", plain_room + R"({"type": "style", "on": "room", "style": ")" + style + R"("})");
  const Baked still(folder.scene(prefab("part"), R"("voxel_size": 0.1)"));
  const Baked moved(folder.scene(
      R"({"type": "prefab", "source": "part.level.json", "position": [5, -1, 4], "rotation": [0, 90, 0], "mirror": true})",
      R"("voxel_size": 0.1)"));
  REQUIRE(moved.voxels.size() == still.voxels.size());
  const auto differs = [&](const auto& it) {
    return moved.voxels.at({50 + it.first.z, it.first.y - 10, 40 + it.first.x}).look != it.second.look;
  };
  // Where the relief of two walls meets in a corner, the level's axes decide which has it.
  CHECK(std::ranges::count_if(still.voxels, differs) < std::ssize(still.voxels) / 100);
}

TEST_CASE("a style spares glass, steel and later objects, and the last style has a voxel") {
  const LevelFolder folder;
  const auto block = [](double z, const std::string& material) {
    return fmt::format(R"({{"type": "box", "position": [0, 1, {}], "size": [0.3, 0.5, 0.5], "material": "{}"}},)", z,
                       material);
  };
  const Scene scene = folder.scene(
      plain_room + block(0.5, "glass") + block(1, "steel") + block(1.5, "brick") + own_style + block(2, "wood") +
          R"({"type": "style", "style": "own", "mode": "carve", "position": [0, 1, 2.6], "size": [1, 1, 0.3]},
             {"type": "style", "style": "ice", "position": [0, 0, 3.5], "size": [1, 3, 0.5]})",
      with_rules(R"({"material": "tile"}, {"materials": ["brick"], "material": "carpet", "veneer": true})"));
  const Baked baked(scene);
  std::string found;
  for (int z = 7; z < 40; z += 5) found += material_at(scene, baked, {2, 12, z}) + ' ';
  CHECK(found == "glass steel tile wood concrete tile ice ");
  CHECK(baked.veneers.size() == 2 * 25);
  CHECK(scene.catalog.materials[baked.veneers.at({{2, 12, 17}, Face::pos_x}).material].name == "carpet");
}

TEST_CASE("a material's styling says what a style may do to it, also for the materials that stand for it") {
  const LevelFolder folder;
  folder.write("lamp.mtl", "newmtl lamp\nKd 1 1 1\nKe 1 1 1\n");
  folder.write("lamp.obj", "mtllib lamp.mtl\nv 0 0 0\nv 0 1 0\nv 1 1 0\nv 1 0 0\nusemtl lamp\nf 1 2 3 4\n");
  const std::string block = R"({"type": "box", "size": [1, 1, 1], "material": "own"},)";
  const std::string lamp = R"({"type": "asset", "source": "lamp.obj", "material": "own"},)";
  folder.level("plain", block, R"("materials": {"own": {}})");
  folder.level("spared", block, R"("materials": {"own": {"styling": "none"}})");
  const auto [objects, materials, outcome] = GENERATE_REF(table<std::string, std::string, std::string>(
      {{block, R"("own": {})", "tile, coloured, raised"},
       {block, R"("own": {"styling": "color"})", "own, coloured"},
       {block, R"("own": {"base": "trim"}, "trim": {"styling": "none"})", "own"},
       {block, R"("own": {"base": "steel"})", "own"},
       {block, R"("own": {"base": "steel", "styling": "full"})", "tile, coloured, raised"},
       {lamp, R"("own": {"styling": "none"})", "own (emission 1)"},
       {prefab("spared"), R"("own": {"strength": 5})", "own"},
       {prefab("spared"), R"("own": {"styling": "color"})", "own, coloured"},
       {prefab("spared") + prefab("plain"), "", "tile, coloured, raised"}}));
  const Scene scene = folder.scene(objects + R"({"type": "style", "style": "own"})",
                                   with_rules(R"({"material": "tile", "colors": ["#000001"], "add": 0.1})") +
                                       R"(, "materials": {)" + materials + '}');
  const Baked baked(scene);
  CHECK(material_at(scene, baked, {5, 5, 0}) + (color_at(baked, {5, 5, 0}) == 1 ? ", coloured" : "") +
            (baked.voxels.contains({5, 5, -1}) ? ", raised" : "") ==
        outcome);
}

TEST_CASE("a carve neither cuts nor coats the steel behind a surface") {
  const LevelFolder folder;
  const Scene scene = folder.scene(
      R"({"type": "room", "id": "room", "size": [4, 4, 4], "walls": [{"thickness": 0.6},
          {"thickness": 0.1, "material": "steel"}, {"thickness": 0.1}]},)" +
          own_style,
      with_rules(R"({"material": "tile", "carve": 0.2})"));
  const Baked baked(scene);
  CHECK_FALSE(baked.voxels.contains({7, 20, 20}));
  CHECK(material_at(scene, baked, {6, 20, 20}) == "steel");
}

TEST_CASE("relief leaves an object's underside alone") {
  const LevelFolder folder;
  const Baked baked(folder.scene(R"({"type": "box", "id": "room", "size": [2, 2, 2]},)" + own_style,
                                 with_rules(GENERATE(R"({"carve": 0.2})", R"({"add": 0.2})"))));
  CHECK((baked.voxels.at({10, 0, 10}).anchor && !baked.voxels.contains({10, -1, 10})));
}

TEST_CASE("a veneer covers relief, in whatever brick that lies") {
  const LevelFolder folder;
  const int thickness = GENERATE(5, 8);
  const Baked baked(folder.scene(fmt::format(R"({{"type": "box", "id": "room", "size": [0.{}, 2, 2]}},)", thickness) +
                                     own_style +
                                     R"({"type": "veneer", "size": [2, 2, 2], "faces": ["+x"], "material": "tile"})",
                                 with_rules(R"({"add": 0.2})")));
  CHECK(baked.veneers.contains({{thickness + 1, 10, 10}, Face::pos_x}));
}

TEST_CASE("a copy of a built-in style bakes like it, and a level may change its materials and rules") {
  const LevelFolder folder;
  const std::string objects = plain_room + R"({"type": "style", "style": "Forge", "on": "room", "seed": 7})";
  const Scene built_in = folder.scene(objects, R"("voxel_size": 0.1)");
  folder.write("forge.json", std::string(built_in_style_text(BuiltInStyle{3})));
  const Scene copied = folder.scene(objects, R"("voxel_size": 0.1, "include": "forge.json")");
  const auto is_alike = [&](const auto& a, const auto& b) {
    return a.first == b.first && a.second.look.color == b.second.look.color &&
           built_in.catalog.materials[a.second.look.material] == copied.catalog.materials[b.second.look.material];
  };
  CHECK(std::ranges::equal(Baked(built_in).voxels, Baked(copied).voxels, is_alike));
  CHECK_FALSE(built_in.catalog.materials.find("moss"));

  const Scene changed = folder.scene(objects, R"("voxel_size": 0.1, "materials": {"iron": {"strength": 7}},
      "styles": {"forge": {"base": "forge", "rules": [{"surfaces": ["ceiling"], "material": "wood"}]}})");
  const Baked baked(changed);
  CHECK(changed.catalog.materials[baked.voxels.at({4, 2, 20}).look.material].strength == 7);
  CHECK(material_at(changed, baked, {18, 27, 20}) == "wood");
  const Level level = read_level(changed.file).value();
  CHECK(parse_level(bytes_of(level_text(level)), "").value() == level);
}

TEST_CASE("an edit of a style's rule or seed makes its chunks out of date, and no other edit does") {
  const LevelFolder folder;
  const std::string block = R"({"type": "box", "id": "room", "size": [1, 1, 1]},)";
  const Scene first = folder.scene(block + own_style, with_rules(R"({"add": 0.1})"));
  const auto [objects, rules, is_same] = GENERATE(table<std::string, std::string, bool>(
      {{own_style, R"({"add": 0.1})", true},
       {own_style, R"({"add": 0.2})", false},
       {R"({"type": "style", "style": "own", "on": "room", "seed": 1})", R"({"add": 0.1})", false}}));
  const Scene second = folder.scene(block + objects, with_rules(rules));
  Plan plan = make_plan(first).value();
  const Hash before = plan.recipe_of(plan.jobs.back());
  REQUIRE(update_plan(plan, second));
  CHECK((plan.recipe_of(plan.jobs.back()) == before) == is_same);
}

TEST_CASE("a bad style is refused with its place and cause, and an idle one is reported") {
  const LevelFolder folder;
  const auto refusal = [&](const std::string& rules) {
    return folder.refusal(plain_room + own_style, with_rules(rules));
  };
  CHECK_THAT(folder.refusal(R"({"type": "style", "style": "crpyt"})"),
             Contains("root.level.json:2:") && Contains(R"(did you mean "crypt"?)"));
  CHECK_THAT(folder.refusal(R"({"type": "style", "style": "ice", "size": [1, 0, 1]})"), Contains("all three axes"));
  CHECK_THAT(folder.refusal(R"({"type": "style", "style": "ice", "seed": 2147483648})"), Contains("limit"));
  CHECK_THAT(refusal(R"({"add": 1}, {"material": "wod"})"),
             Contains(R"(style "own", rule 2)") && Contains(R"("wood")"));
  CHECK_THAT(refusal(R"({"surfaces": ["wall"]})"), Contains(R"(must each have "material")"));
  CHECK_THAT(refusal(R"({"add": 1, "carve": 1})"), Contains(R"(beside "carve")"));
  CHECK_THAT(refusal(R"({"add": 1, "height": [2, 1]})"), Contains("from a lower number"));
  CHECK_THAT(refusal(R"({"add": 1, "fields": [{"warp": 1}]})"), Contains("exactly one of"));
  std::string many;
  for (int i = 0; i < 65; ++i) many += R"({"add": 1},)";
  CHECK_THAT(refusal(many), Contains("limit of 64 rules"));
  std::string crowd;
  for (int i = 0; i < 3000; ++i)
    crowd += i < 1500 ? R"({"type": "box", "size": [1, 1, 1]},)" : R"({"type": "style", "style": "ice"},)";
  CHECK_THAT(folder.refusal(crowd), Contains("limit of 2000000 objects"));

  for (const std::string& objects :
       {own_style + plain_room,
        plain_room + R"({"type": "style", "style": "own", "position": [1, 1, 1], "size": [1, 1, 1]})"}) {
    const Baked baked(folder.scene(objects, with_rules(R"({"add": 0.1})")));
    REQUIRE(baked.report.findings.size() == 1);
    CHECK(baked.report.findings[0].rule == "no-effect");
  }
}

TEST_CASE("the nine styles give the same voxels on every platform, with no finding") {
  const Scene scene = load_scene(samples_folder() / "styles/styles.level.json").value();
  const Baked baked(scene);
  CHECK(baked.report.findings.empty());
  ByteWriter voxels;
  for (const auto& [at, voxel] : baked.voxels) {
    for (const int axis : {0, 1, 2}) voxels.put(at[axis]);
    voxels.put(voxel.look.color.rrggbb());
    voxels.raw(bytes_of(scene.catalog.materials[voxel.look.material].name));
  }
  CHECK(hash_text(hash_of(voxels.view())) == "61d7499ea2041e18");
}
