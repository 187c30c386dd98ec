#include <catch2/catch.hpp>

#include "editor/document/arrange.hpp"
#include "editor/tools/gizmo.hpp"
#include "editor/tools/placing.hpp"
#include "editor/tools/scenery.hpp"
#include "editor/tools/stretch.hpp"
#include "tests/editor/workbench.hpp"

using namespace brickyard;
using namespace brickyard::editor;
using namespace brickyard::test;

namespace {

const std::string room =
    R"({"type": "room", "id": "room", "size": [6, 3, 4], "walls": [{"thickness": 0.25}], "material": "brick"})";
const std::string crate = R"({"type": "box", "id": "crate", "size": [2, 1, 1], "material": "wood"})";

void look_inside(Workbench& bench) {
  bench.workspace.section = Section{Face::pos_y, 2.5};
  bench.look({3, 0, 2}, 0, 75);
}

}  // namespace

TEST_CASE("a box is dragged out and then given its height") {
  Workbench bench;
  bench.take(ToolKind::box);
  bench.drag({{2.04, 0, 0.98}, {1, 0, 1}, {-1.03, 0, -1}});
  bench.move({-1, 1.5, -1});
  CHECK(bench.voxel({0, 2.4, 0}) == "brick");
  SECTION("a click ends it") {
    bench.click({-1, 1.5, -1});
    CHECK(bench.last().position == glm::dvec3(-1, 0, -1));
    CHECK(*size_of(bench.last().details) == glm::dvec3(3, 2.5, 2));
    CHECK(bench.document.history().steps().size() == 1);
  }
  SECTION("cancelling leaves nothing") {
    bench.tool->cancel();
    CHECK((bench.document.level().objects.empty() && !bench.document.modified()));
  }
}

TEST_CASE("every tool leaves the level alone when it is cancelled") {
  Workbench bench(room);
  bench.look({3, 1, 2}, 20, 20);
  for (const ToolInfo& info : all_tools()) {
    INFO(info.name);
    REQUIRE(&info == &info_of(info.kind));
    if (info.family == "Place" || info.family == "Generate") continue;
    bench.document.select({"room"});
    bench.take(info.kind);
    bench.press({1, 1, 4});
    bench.move({3, 2, 4});
    Overlay overlay;
    bench.tool->draw(overlay);
    bench.tool->cancel();
    bench.release();
    CHECK((!bench.document.modified() && !bench.document.attempting() && !bench.tool->in_gesture()));
  }
}

TEST_CASE("indoors, a wall reaches the ceiling and the next wall, and stairs cut their way to the next floor") {
  Workbench bench(room);
  look_inside(bench);
  bench.take(ToolKind::wall);
  bench.drag({{1, 0.25, GENERATE(0.3, 0.5)}, {1.1, 0.25, 4.6}});
  CHECK(*size_of(bench.last().details) == glm::dvec3(0.1, 2.5, 3.5));
  bench.workspace.options.material = "wood";
  bench.take(ToolKind::stairs);
  bench.drag({{5.5, 0.25, 1}, {2, 0.25, 2}});
  CHECK(bench.seen({2.1, 5, 1.5}, {0, -1, 0}) == "wood");
  CHECK(bench.voxel({2.1, 2.99, 1.5}) == "wood");
  CHECK(bench.seen({4, 5, 1.5}, {0, -1, 0}) == "wood");
  CHECK(bench.seen({5.4, 5, 1.5}, {0, -1, 0}) == "brick");
}

TEST_CASE("a storey that is dragged from near one corner of a roof to near another covers it") {
  Workbench bench(room);
  bench.look({3, 3, 2}, 30, 20, 40);
  bench.take(ToolKind::room);
  bench.drag({{0.2, 3, 0.2}, {5.8, 3, 3.8}});
  CHECK(bench.last().position == glm::dvec3(0, 3, 0));
  CHECK(*size_of(bench.last().details) == glm::dvec3(6, 3, 4));
}

TEST_CASE("doors and windows go through a wall at any angle, and follow it") {
  const double degrees = GENERATE(0, 90, 25);
  Workbench bench(room);
  bench.edit(modify({"room"}, [&](LevelObject& it) { it.rotation.y = degrees; }));
  const auto at = [&](double x, double y, double z) {
    return glm::dvec3(bench.document.outline().space_of("room") * glm::dvec4(x, y, z, 1));
  };
  bench.look(at(3, 1, 4), degrees, 10);
  bench.take(ToolKind::door);
  bench.click(at(1.5, 1.2, 4));
  bench.take(ToolKind::window);
  bench.drag({at(3.5, 1, 4), at(5, 2, 4)});
  bench.edit(transform({"room"}, translation({7, 0, 1})));
  const glm::dvec3 inward = at(0, 0, 0) - at(0, 0, 1);
  CHECK(bench.workspace.baked->clearance(at(1.5, 0.3, 5), inward, 10).value() > 4.6);
  CHECK(bench.voxel(at(1.5, 0.2, 3.9)) == "brick");
  CHECK(bench.seen(at(4.2, 1.5, 5), inward) == "glass");
}

TEST_CASE("a duct runs along the axes from click to click") {
  Workbench bench;
  bench.take(ToolKind::duct);
  for (const glm::dvec3 point : {glm::dvec3(1, 0, 1), {1.05, 2.25, 1}, {4, 2.3, 1}}) bench.click(point);
  bench.move({4, 2.25, -2});
  bench.tool->confirm();
  CHECK(std::get<DuctObject>(bench.last().details).path ==
        std::vector<glm::dvec3>{{0, 0, 0}, {0, 2.25, 0}, {3, 2.25, 0}});
}

TEST_CASE("a duct's bend is pulled along an axis, and its runs stay straight") {
  Workbench bench(R"({"type": "duct", "id": "a", "path": [[0, 1, 0], [3, 1, 0], [3, 1, -2], [3, 2, -2]]})");
  const auto path = [&] { return std::get<DuctObject>(bench.last().details).path; };
  bench.document.select({"a"});
  bench.take(ToolKind::resize);
  bench.drag({{3, 1, 0}, {4.05, 1.02, 0}});
  CHECK(path() == std::vector<glm::dvec3>{{0, 1, 0}, {4, 1, 0}, {4, 1, -2}, {4, 2, -2}});
  bench.drag({{0, 1, 0}, {0, 2, 0}});
  CHECK(path() == std::vector<glm::dvec3>{{0, 2, 0}, {4, 2, 0}, {4, 2, -2}});
  CHECK(bench.document.history().steps().size() == 2);
}

TEST_CASE("an object that is dragged to another stays where it is, and then follows it") {
  Workbench bench(crate + R"(, {"type": "box", "id": "cart", "position": [3, 0, 0], "size": [1, 1, 1]})");
  bench.take(ToolKind::attach);
  bench.drag({{1, 0.5, 1}, {3.5, 0.5, 1}});
  CHECK(bench.voxel({0.1, 0.1, 0.1}) == "wood");
  bench.edit(transform({"cart"}, translation({0, 0, -2})));
  CHECK(bench.voxel({0.1, 0.1, -1.9}) == "wood");
  bench.drag({{3.5, 0.5, -1}, {1, 0.5, -1}});
  CHECK(bench.last().on.empty());
  bench.pointer.control = true;
  bench.click({1, 0.5, -1});
  CHECK(bench.document.level().objects.front().on.empty());
}

TEST_CASE("a click selects what made the voxel, or the carve that shaped it") {
  Workbench bench(
      room + R"(, {"type": "box", "id": "hole", "mode": "carve", "position": [1, 0.25, 3.75], "size": [1, 2, 0.25]},
      {"type": "sphere", "id": "ball", "position": [4, 1, 4], "radius": 0.5}, {"type": "light", "id": "lamp", "position": [5, 4, 2]})");
  bench.look({3, 1, 4}, 40, 10);
  const auto picked = [&](glm::dvec3 point) {
    return object_at(bench.workspace, bench.workspace.viewpoint.place_of(point).value());
  };
  CHECK(picked({4.45, 1.45, 4}) == "room");
  CHECK(picked({4, 1, 4.5}) == "ball");
  CHECK(picked({1, 1, 3.9}) == "hole");
  CHECK(picked({5, 4, 2}) == "lamp");
  bench.workspace.locked = {"room"};
  CHECK(picked({3, 2.5, 4}).empty());

  bench.take(ToolKind::move);
  bench.look({3, 1, 4}, 0, 0);
  bench.drag({{3, 2, 4}, {5, 0.1, 4}});
  CHECK(bench.document.selection() == Ids{"ball"});
}

TEST_CASE("gizmos move, copy, turn and resize in snapped steps") {
  Workbench bench(crate);
  bench.document.select({"crate"});
  const glm::dvec3 centre(1, 0.5, 0.5), up(0, 1, 0);
  const double arm = 84 * bench.workspace.viewpoint.pixel_at(centre);
  SECTION("an arrow") {
    bench.take(ToolKind::move);
    bench.pointer.control = GENERATE(false, true);
    bench.drag({centre + up * arm, centre + up * (arm + 1.04)});
    CHECK(bench.last().position == up);
    CHECK(bench.document.level().objects.size() == (bench.pointer.control ? 2 : 1));
    bench.edit(drop_to_floor(bench.workspace));
    CHECK(bench.last().position.y == (bench.pointer.control ? 1 : 0));
  }
  SECTION("a ring") {
    bench.take(ToolKind::rotate);
    bench.drag({centre + glm::dvec3(0.707, 0, 0.707) * arm, centre + glm::dvec3(0.72, 0, -0.7) * arm});
    CHECK(bench.last().rotation == glm::dvec3(0, 90, 0));
    CHECK(bench.last().position == glm::dvec3(0.5, 0, 1.5));
  }
  SECTION("a side") {
    bench.take(ToolKind::resize);
    bench.drag({{0, 0.5, 0.5}, {-0.52, 0.5, 0.5}});
    CHECK(bench.last().position == glm::dvec3(-0.5, 0, 0));
    CHECK(*size_of(bench.last().details) == glm::dvec3(2.5, 1, 1));
  }
}

TEST_CASE("a pulled wall takes its openings and paper along, and leaves the others") {
  Workbench bench(room +
                  R"(, {"type": "box", "on": "room", "mode": "carve", "position": [0, 1, 1], "size": [0.25, 1, 1]},
      {"type": "box", "on": "room", "mode": "carve", "position": [1, 1, 0], "size": [1, 1, 0.25]},
      {"type": "patch", "on": "room", "position": [0.25, 0.25, 0.25], "rectangles": [[0, 0, 5.5, 2.5]], "material": "tile"})");
  bench.edit(stretch(StretchBox::around(bench.workspace, {"room"}), Face::neg_x, 2));
  CHECK(bench.seen({3, 1.5, 1.5}, {-1, 0, 0}) == "air");
  CHECK(bench.seen({1.5, 1.5, 2}, {0, 0, -1}) == "air");
  CHECK(bench.seen({-1.7, 1.5, 2}, {0, 0, -1}) == "tile");
}

TEST_CASE("a typed size takes a room's doorway along, and its paper grows") {
  Workbench bench(R"({"type": "room", "id": "room", "size": [4, 3, 4], "walls": [{"thickness": 0.25}]},
      {"type": "box", "on": "room", "mode": "carve", "position": [1, 0.25, 3.75], "size": [1, 2, 0.25]},
      {"type": "patch", "on": "room", "position": [0.25, 0.25, 0.25], "rectangles": [[0, 0, 3.5, 2.5]], "material": "tile"})");
  for (int axis = 0; axis < 3; ++axis) {
    LevelObject typed = bench.document.level().objects.front();
    (*size_of(typed.details))[axis] += 1.5;
    bench.edit(retype(bench.workspace, typed));
  }
  CHECK(bench.voxel({1.5, 1, 5.4}) == "air");
  CHECK(bench.seen({5.2, 4.2, 2}, {0, 0, -1}) == "tile");
  CHECK(bench.rules().empty());
}

TEST_CASE("what is added with no place given stands on the floor before the wall in view") {
  Workbench bench(R"({"type": "box", "size": [4, 0.5, 4]}, {"type": "box", "size": [4, 3, 1]})");
  bench.look({2, 2, 1}, 0, 0);
  CHECK(floor_spot(bench.workspace).point == glm::dvec3(2, 0.5, 1));
}

TEST_CASE("orbiting and zooming keep the point under the cursor") {
  Viewpoint view;
  view.orthographic = GENERATE(false, true);
  const glm::dvec3 pivot(3, 0, -2);
  const glm::dvec2 place = view.place_of(pivot).value();
  view.zoom(3, pivot);
  if (!view.orthographic) view.orbit({120, -40}, pivot);
  view.pan({30, 10}, pivot);
  CHECK(glm::distance(view.place_of(pivot).value(), place + glm::dvec2(30, 10)) < 1e-6);
}
