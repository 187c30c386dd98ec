#include <catch2/catch.hpp>

#include "editor/document/arrange.hpp"
#include "editor/document/excerpt.hpp"
#include "editor/document/seeds.hpp"
#include "editor/tools/stretch.hpp"
#include "formats/level/rotation.hpp"
#include "tests/editor/workbench.hpp"

using namespace brickyard;
using namespace brickyard::editor;
using namespace brickyard::test;

namespace {

const std::string thin_wall = R"({"type": "box", "id": "wall", "size": [4, 2, 0.05], "material": "drywall"})";
constexpr glm::dvec3 inward(0, 0, -1);

/// Tile on the front and wood on the back, both around (1, 1).
void paint_both_sides(Workbench& bench, ToolKind kind) {
  bench.take(kind);
  for (const auto& [material, yaw, z] : {std::tuple("tile", 0, 0.05), std::tuple("wood", 180, 0.0)}) {
    bench.workspace.options.material = material;
    bench.look({2, 1, 0}, yaw, 10);
    bench.drag({{0.51, 0.51, z}, {1, 1, z}, {1.49, 1.49, z}});
  }
}

}  // namespace

TEST_CASE("paint stays on its own side of a one-voxel wall, whatever becomes of the wall") {
  const ToolKind kind = GENERATE(ToolKind::brush, ToolKind::rectangle, ToolKind::fill);
  Workbench bench(thin_wall);
  paint_both_sides(bench, kind);
  CHECK(bench.document.history().steps().size() == 2);
  glm::dmat4 change = translation({3.5, 0, -7});
  SECTION("moved") {}
  SECTION("turned") { change *= glm::dmat4(rotation_matrix({0, GENERATE(90.0, 35.0), 0})); }
  SECTION("mirrored") { change[2][2] = -1; }
  SECTION("in a prefab") {
    REQUIRE(save_as_prefab(bench.document, {"wall"}, glm::dvec3(0), bench.folder / "wall.level.json"));
  }
  SECTION("at another voxel size") {
    bench.edit([size = GENERATE(0.02, 0.125)](Level& level, const Outline& /*before*/) {
      level.voxel_size = size;
      return std::nullopt;
    });
  }
  bench.edit(transform({bench.document.level().objects.front().id}, change));
  const auto seen = [&](double x, double side) {
    return bench.seen(change * glm::dvec4(x, 1, side, 1), change * glm::dvec4(0, 0, -side, 0));
  };
  CHECK(seen(1, 1) == "tile");
  CHECK(seen(1, -1) == "wood");
  CHECK(seen(3, 1) == (kind == ToolKind::fill ? "tile" : "drywall"));
  CHECK(bench.rules().empty());
}

TEST_CASE("a rectangle, a fill and the smallest brush cover exactly their faces") {
  Workbench bench(thin_wall + R"(, {"type": "box", "position": [2, 0, 0], "size": [0.5, 2, 0.1]},
                                   {"type": "box", "mode": "carve", "position": [0.5, 0.5, 0], "size": [1, 1, 0.05]})");
  bench.look({2, 1, 0}, 0, 0, 5);
  const auto faces_after = [&](ToolKind kind, const std::vector<glm::dvec3>& drag) {
    bench.document.undo();
    bench.take(kind);
    bench.drag(drag);
    return bench.workspace.baked->totals.veneers;
  };
  bench.workspace.options.brush_width = 0.05;
  CHECK(faces_after(ToolKind::fill, {{0.2, 0.2, 0.05}}) == 40 * 40 - 20 * 20);
  CHECK(faces_after(ToolKind::rectangle, {{3.01, 0.51, 0.05}, {3.49, 0.74, 0.05}}) == 10 * 5);
  CHECK(faces_after(ToolKind::brush, {{3.02, 1.02, 0.05}}) == 1);
  CHECK(faces_after(ToolKind::brush, {{3.02, 1.02, 0.05}, {3.47, 1.02, 0.05}}) == 10);
}

TEST_CASE("with Shift a fill papers one room, and does not pass its doorway") {
  Workbench bench(R"({"type": "room", "size": [6, 3, 4], "walls": [{"thickness": 0.25}], "material": "drywall"},
                     {"type": "box", "position": [3, 0.25, 0.25], "size": [0.05, 2.5, 3.5], "material": "drywall"},
                     {"type": "box", "mode": "carve", "position": [3, 0.25, 1], "size": [0.05, 2, 1]})");
  bench.look({1.5, 1.5, 0.25}, 0, 0, 2);
  bench.take(ToolKind::fill);
  bench.pointer.shift = true;
  bench.click({1.5, 1.5, 0.25});
  CHECK(bench.workspace.baked->totals.veneers == 2 * (55 + 70) * 50 - 20 * 40);
  CHECK(bench.document.history().steps().size() == 1);
}

TEST_CASE("the eraser bares one side, and the picker takes what shows") {
  Workbench bench(thin_wall);
  paint_both_sides(bench, ToolKind::fill);
  bench.take(ToolKind::eraser);
  bench.click({1, 1, 0});
  CHECK(bench.seen({1, 1, -1}, -inward) == "drywall");
  CHECK(bench.seen({1, 1, 1}, inward) == "tile");
  bench.take(ToolKind::picker);
  bench.click({1, 1, 0});
  CHECK(bench.workspace.options.material == "drywall");
  bench.click({3, 1, 0});
  CHECK(bench.workspace.options.material == "wood");
}

TEST_CASE("the cut that a section makes takes no veneer") {
  Workbench bench(R"({"type": "box", "size": [2, 2, 2]})");
  bench.workspace.section = Section{Face::pos_y, 1};
  bench.take(GENERATE(ToolKind::brush, ToolKind::fill));
  bench.click({1, 1, 1});
  CHECK(!bench.document.modified());
}

TEST_CASE("paint that has lost its surface is kept and reported") {
  Workbench bench(thin_wall);
  paint_both_sides(bench, ToolKind::brush);
  bench.edit(modify({"wall"}, [](LevelObject& wall) { wall.details = BoxObject{{4, 2, 1}}; }));
  CHECK(bench.rules() == std::vector<std::string>{"lost-paint"});
  CHECK(bench.document.level().objects.size() == 3);
}

TEST_CASE("sculpting adds, erases and recolours, and goes with its object") {
  Workbench bench(thin_wall);
  bench.look({2, 1, 0}, 0, 10);
  for (const auto& [kind, x] :
       {std::pair(ToolKind::add, 1), std::pair(ToolKind::erase, 2), std::pair(ToolKind::recolor, 3)}) {
    bench.take(kind);
    bench.drag({{x, 0.5, 0.05}, {x, 1.5, 0.05}, {x, 0.6, 0.05}});
  }
  bench.edit(transform({"wall"}, translation({0, 0, 5})));
  CHECK(bench.voxel({1, 1, 5.2}) == "brick");
  CHECK(bench.voxel({1, 1, 5.35}) == "air");
  CHECK(bench.seen({2, 1, 6}, inward) == "air");
  CHECK(bench.voxel({3, 1, 5.02}) == "brick");
  CHECK(bench.voxel({3, 1, 5.1}) == "air");
}

TEST_CASE("an anchor holds a floating piece until it is erased") {
  Workbench bench(R"({"type": "box", "position": [0, 1, 0], "size": [2, 1, 0.2]})");
  bench.look({1, 1, 0}, 20, 10);
  CHECK(bench.rules() == std::vector<std::string>{"ground-misses", "floating"});
  bench.take(GENERATE(ToolKind::anchor_brush, ToolKind::anchor_volume));
  bench.drag({{0.75, 1.25, 0.2}, {1.25, 1.75, 0.2}});
  bench.tool->confirm();
  CHECK(bench.rules().empty());
  bench.take(ToolKind::anchor_brush);
  bench.workspace.options.brush_width = 2;
  bench.pointer.control = true;
  bench.click({1, 1.5, 0.2});
  CHECK(bench.rules() == std::vector<std::string>{"ground-misses", "floating"});
}

TEST_CASE("a fill over two objects follows each") {
  Workbench bench(R"({"type": "box", "size": [2, 1, 1]},
                     {"type": "box", "id": "upper", "position": [0, 1, 0], "size": [3, 1, 1]})");
  bench.workspace.options.material = "tile";
  bench.take(ToolKind::fill);
  bench.click({1, 0.5, 1});
  bench.edit(transform({"upper"}, translation({0, 0, -2})));
  CHECK(bench.workspace.baked->totals.veneers == 5 * 400);
}

TEST_CASE("paint stays on an object that is scaled") {
  Workbench bench(R"({"type": "sphere", "id": "ball", "position": [0, 1, 0], "radius": 1}, {"type": "stroke",
      "on": "ball", "effect": "veneer", "path": [[0, 0, 1]], "radius": 0.2, "material": "tile"})");
  bench.edit(stretch(StretchBox::around(bench.workspace, {"ball"}), Face::pos_y, 2));
  CHECK(bench.seen({0, 2, 9}, {0, 0, -1}) == "tile");
}

TEST_CASE("a click styles a room, another changes its style, and the style follows a stretch") {
  Workbench bench(R"({"type": "room", "id": "hall", "size": [4, 3, 4], "walls": [{"thickness": 0.5}]})",
                  R"("voxel_size": 0.1)");
  bench.workspace.section = Section{Face::pos_y, 2};
  bench.look({2, 0, 2}, 0, 80);
  bench.take(ToolKind::style);
  bench.pointer.shift = GENERATE(false, true);
  bench.click({2, 0.5, 2});
  CHECK(bench.last().on == "hall");
  CHECK(*size_of(bench.last().details) == (bench.pointer.shift ? glm::dvec3(3, 2, 3) : glm::dvec3(0)));
  const std::string crypt = bench.seen({2, 1.5, 2}, {0, -1, 0});
  CHECK(crypt != "concrete");

  bench.workspace.options.style = "library";
  bench.click({2, 0.5, 2});
  CHECK(bench.document.level().objects.size() == 2);
  const std::string library = bench.seen({2, 1.5, 2}, {0, -1, 0});
  CHECK(library != crypt);
  bench.edit(stretch(StretchBox::around(bench.workspace, {"hall"}), Face::pos_x, 3));
  CHECK(bench.seen({5, 1.5, 2}, {0, -1, 0}) == library);

  const LevelObject before = bench.last();
  bench.edit(reroll({"hall"}));
  CHECK(std::get<StyleObject>(bench.last().details).seed != std::get<StyleObject>(before.details).seed);
}
