#include <catch2/catch.hpp>

#include "editor/document/arrange.hpp"
#include "editor/document/autosave.hpp"
#include "editor/document/excerpt.hpp"
#include "editor/document/material_edits.hpp"
#include "editor/document/properties.hpp"
#include "editor/document/references.hpp"
#include "editor/tools/placing.hpp"
#include "formats/level/read.hpp"
#include "formats/level/rotation.hpp"
#include "formats/level/write.hpp"
#include "tests/editor/random_edits.hpp"
#include "tests/editor/workbench.hpp"

using namespace brickyard;
using namespace brickyard::editor;
using namespace brickyard::test;
using Catch::Contains;

namespace {

const std::string walled = R"(
    {"type": "group", "id": "house", "position": [1, 0, 2], "rotation": [0, 30, 0], "material": "brick", "objects": [
      {"type": "box", "id": "wall", "position": [1, 0, 0], "size": [2, 2, 0.2], "mirror": true}]},
    {"type": "box", "id": "door", "on": "wall", "mode": "carve", "position": [0.5, 0, 0], "size": [1, 1.5, 0.2]},
    {"type": "box", "id": "crate", "size": [1, 1, 1], "material": "paper"})";
const std::string paper = R"("materials": {"card": {"base": "wood"}, "paper": {"base": "card"}, "spare": {}})";

Document document_of(const std::string& objects, const std::string& keys = {}, std::size_t cap = History::default_cap) {
  return Document::untitled(level_of(objects, keys), "/nowhere/a.level.json", cap).value();
}

bool is_near(const glm::dmat4& a, const glm::dmat4& b) {
  const glm::dmat4 error = a - b;
  return glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]) + glm::length(error[3]) < 1e-4;
}

}  // namespace

TEST_CASE("random edits undo and redo to the identical level, which always reads back") {
  std::mt19937 random(GENERATE(range(0, 8)));
  Document document = document_of(walled, paper);
  std::vector<Level> states = {document.level()};
  for (int i = 0; i < 120; ++i) {
    const Result<> outcome = document.edit("Edit", random_edit(document.outline(), random));
    if (document.history().done() == states.size()) states.push_back(document.level());
    REQUIRE(document.level() == states[document.history().done()]);
    REQUIRE(parse_level(bytes_of(level_text(document.level())), "").value() == document.level());
    if (outcome && random() % 8 == 0) {
      document.go_to_step(random() % states.size());
      REQUIRE(document.level() == states[document.history().done()]);
      document.go_to_step(states.size());
    }
  }
  CHECK(states.size() > 60);
  document.go_to_step(0);
  CHECK(document.level() == states.front());
  CHECK(!document.modified());
}

TEST_CASE("a drag is one step, and cancelling it leaves none") {
  Document document = document_of(walled, paper);
  const Level before = document.level();
  for (const double x : {1, 2, 3}) REQUIRE(document.attempt(transform({"crate"}, translation({x, 0, 0}))));
  CHECK(document.level().objects.back().position.x == 3);
  CHECK(document.saved_form() == before);
  SECTION("cancelled") {
    document.cancel();
    CHECK(document.history().steps().empty());
  }
  SECTION("committed") {
    document.commit("Move");
    CHECK(document.history().steps().size() == 1);
    document.undo();
  }
  CHECK(document.level() == before);
  CHECK(document.selection().empty());
}

TEST_CASE("an edit that would spoil the level is refused with the cause") {
  Document document = document_of(walled, paper);
  const auto refusal = [&](const Edit& edit) { return document.edit("Edit", edit).error().message; };
  CHECK(refusal(add({{.details = RoomObject{{0.3, 3, 3}}}})).starts_with(R"(room "room-1": "size" leaves no space)"));
  CHECK_THAT(refusal(give_material({"wall"}, "cheese")), Contains("cheese"));
  CHECK_THAT(refusal(attach({"wall"}, "door")), Contains("cycle"));
  CHECK_THAT(refusal(define_material({.name = "card", .base = "paper"})), Contains("cycle"));
  CHECK(!document.modified());
}

TEST_CASE("the history forgets its oldest steps past its cap") {
  Document document = document_of(walled, paper, 20'000);
  for (int i = 0; i < 100; ++i) REQUIRE(document.edit("Move", transform({"crate"}, translation({1, 0, 0}))));
  const std::size_t kept = document.history().steps().size();
  CHECK(document.history().bytes() <= 20'000);
  CHECK((kept > 5 && kept < 100));
  document.go_to_step(0);
  CHECK(document.level().objects.back().position.x == 100.0 - static_cast<double>(kept));
  CHECK(document.modified());
}

TEST_CASE("angles are found again from any rotation") {
  for (int i = 0; i < 512; ++i) {
    const glm::dmat3 rotation = rotation_matrix(glm::dvec3(offset_of(i)) * 45.0 + glm::dvec3(i % 3 * 7, 0, 0));
    REQUIRE(is_near(rotation_matrix(rotation_angles(rotation)), rotation));
  }
  CHECK(rotation_angles(rotation_matrix({0, 135, 0})) == glm::dvec3(0, 135, 0));
}

TEST_CASE("regrouping moves nothing, and keeps what groups handed down") {
  Document document = document_of(walled, paper);
  const auto before = document.snapshot();
  const Edit edit = GENERATE(ungroup({"house"}), group({"wall", "crate"}), reorder({"wall"}, {}),
                             reorder({"crate"}, {"house"}), attach({"door"}, "crate"));
  REQUIRE(document.edit("Edit", edit));
  REQUIRE(document.modified());
  for (const char* id : {"wall", "door", "crate"})
    CHECK(is_near(document.outline().space_of(id), before->space_of(id)));
  CHECK(document.outline().material_of(*document.outline().find("wall")) == "brick");
}

TEST_CASE("what is on an object is copied and removed with it") {
  Document document = document_of(walled, paper);
  const glm::dmat4 door = document.outline().space_of("door"), up = translation({0, 3, 0});
  REQUIRE(document.edit("Duplicate", duplicate({"wall"}, up)));
  const LevelObject& copy = document.level().objects[2];
  CHECK(document.selection() == Ids{copy.on});
  CHECK(is_near(document.outline().space_of(copy.id), up * door));
  REQUIRE(document.edit("Delete", editor::remove({"house"})));
  CHECK(document.outline().entries().size() == 1);
}

TEST_CASE("pasted objects stand as they did, and bring the materials that they need") {
  const Document from = document_of(walled, paper);
  Document to = document_of("");
  REQUIRE(to.edit("Paste", paste(excerpt(from, {"wall", "crate"}, {1, 0, 0}, {}), to.folder(), {1, 5, 0})));
  REQUIRE(to.level().objects.size() == 3);
  CHECK(is_near(to.outline().entries()[1].space, translation({0, 5, 0}) * from.outline().space_of("door")));
  CHECK(to.level().objects[0].material == "brick");
  CHECK(to.level().materials.size() == 2);
}

TEST_CASE("a prefab takes the place of its objects, with the same voxels") {
  Workbench bench(walled, paper);
  const Totals before = bench.workspace.baked->totals;
  CHECK(!save_as_prefab(bench.document, {"house"}, {1, 0, 1}, bench.document.path()));
  REQUIRE(save_as_prefab(bench.document, {"house"}, {1, 0, 1}, bench.folder / "parts/front.level.json"));
  bench.bake();
  CHECK(source_of(bench.document.level().objects.front())->path == "parts/front.level.json");
  CHECK(bench.workspace.baked->totals == before);
}

TEST_CASE("grouping, reordering, mirroring in place and making a prefab lose nothing that was built in a room") {
  Workbench bench(R"({"type": "room", "id": "room", "size": [4, 3, 4], "walls": [{"thickness": 0.25}]},
      {"type": "group", "id": "window", "on": "room", "position": [1, 1, 0], "objects": [
        {"type": "box", "id": "hole", "mode": "carve", "size": [1, 1, 0.25]}, {"type": "box", "size": [1, 1, 0.05]}]},
      {"type": "patch", "on": "room", "position": [0, 0, 4], "rectangles": [[0, 0, 1, 1]], "material": "tile"},
      {"type": "box", "id": "crate", "position": [1, 0.25, 1], "size": [1, 1, 1]},
      {"type": "box", "id": "bite", "mode": "carve", "position": [1, 1, 1], "size": [0.5, 0.5, 0.5]},
      {"type": "box", "id": "lawn", "position": [5, 0, 0], "size": [1, 0.1, 1]})");
  const Totals before = bench.workspace.baked->totals;
  SECTION("group") {
    const auto [other, members] = GENERATE(std::pair("lawn", 2U), std::pair("bite", 3U));
    bench.document.select({"room", other});
    bench.edit(group_selection(bench.workspace));
    CHECK(std::get<GroupObject>(bench.document.level().objects.front().details).objects.size() == members);
  }
  SECTION("ungroup") {
    bench.edit(ungroup({"window"}));
    CHECK(bench.document.outline().find("hole")->object->on == "room");
  }
  SECTION("reorder") {
    bench.edit(reorder({"room"}, {.before = "crate"}));
    bench.edit(shift_order({"lawn"}, false));
    bench.edit(reorder({"room", "crate", "bite"}, {}));
  }
  SECTION("mirror") {
    bench.document.select({"window"});
    bench.edit(mirror_selection(bench.workspace, 2));
  }
  SECTION("prefab") {
    REQUIRE(save_as_prefab(bench.document, {GENERATE("room", "window")}, {1, 0, 1}, bench.folder / "b.level.json"));
    bench.bake();
  }
  CHECK(bench.workspace.baked->totals == before);
}

TEST_CASE("a group moves members that are on something else") {
  Document document = document_of(walled, paper);
  const glm::dmat4 door = document.outline().space_of("door"), up = translation({0, 0.5, 0});
  REQUIRE(document.edit("Group", group({"door"})));
  REQUIRE(document.edit("Move", transform(document.selection(), up)));
  CHECK(is_near(document.outline().space_of("door"), up * door));
}

TEST_CASE("pasting does not restyle a built-in material that is in use") {
  const Document from = document_of(walled, paper.substr(0, paper.size() - 1) + R"(, "brick": {"strength": 1}})");
  Document to = document_of(R"({"type": "sphere", "radius": 1, "material": "brick"})");
  REQUIRE(to.edit("Paste", paste(excerpt(from, {"wall"}, {0, 0, 0}, {}), to.folder(), {0, 0, 0})));
  CHECK(to.level().materials.empty());
}

TEST_CASE("a material is renamed and removed wherever it is used") {
  Document document = document_of(walled, paper);
  REQUIRE(document.edit("Rename", rename_material("card", free_material_name(document.level(), "Wood"))));
  REQUIRE(document.edit("Remove", remove_material("paper")));
  CHECK(document.level().objects.back().material == "Wood 2");
}

TEST_CASE("saving a moved object changes its line alone, though the file has no ids") {
  const ScratchFolder folder;
  const std::string text = level_text(
      level_of(R"({"type": "sphere", "radius": 1}, {"type": "box", "position": [1, 0, 0], "size": [1, 1, 1]})"));
  Document document = Document::open(folder.write("a.level.json", text)).value();
  REQUIRE(document.edit("Move", transform({"box-1"}, translation({0.1 + 0.2, 0, 0}))));
  REQUIRE(document.save(document.path()));
  CHECK(folder.read("a.level.json") == std::string(text).replace(text.find("[1, 0"), 2, "[1.3"));
  CHECK((!document.modified() && !document.changed_on_disk()));
}

TEST_CASE("saving to another folder keeps the sources, in the history too") {
  const ScratchFolder folder;
  Document document =
      Document::untitled(level_of(R"({"type": "asset", "source": "art/a.obj"}, {"type": "asset", "source": "b.obj"})"),
                         folder / "a.level.json")
          .value();
  REQUIRE(document.edit("Delete", editor::remove({"asset-2"})));
  REQUIRE(document.save(folder / "levels/a.level.json"));
  document.undo();
  CHECK(source_of(document.level().objects[0])->path == "../art/a.obj");
  CHECK(source_of(document.level().objects[1])->path == "../b.obj");
  folder.write("file", "");
  CHECK(!document.save(folder / "file/a.level.json"));
  CHECK((document.modified() && document.folder() == folder / "levels"));
}

TEST_CASE("a change on disk is noticed, and reloading can be undone") {
  const ScratchFolder folder;
  Document document =
      Document::open(folder.write("a.level.json", R"({"format": 1, /* mine */ "objects": []})")).value();
  CHECK(document.has_comments());
  folder.write("a.level.json", R"({"format": 1, "obj)");
  CHECK((document.changed_on_disk() && !document.reload() && document.changed_on_disk()));
  folder.write("a.level.json", R"({"format": 1, "objects": [{"type": "light"}]})");
  REQUIRE(document.reload());
  CHECK((document.level().objects.size() == 1 && !document.modified() && !document.has_comments()));
  document.undo();
  CHECK((document.level().objects.empty() && document.modified()));
}

TEST_CASE("unsaved work is recovered once its editor is gone") {
  const ScratchFolder folder;
  Document document = Document::untitled(level_of(walled, paper), folder / "a.level.json").value();
  if (GENERATE(false, true)) REQUIRE(document.save(document.path()));
  REQUIRE(document.edit("Delete", editor::remove({"house"})));
  {
    Autosave autosave(folder / "running");
    REQUIRE(document.attempt(transform({"wall"}, translation({1, 0, 0}))));
    REQUIRE((autosave.update(document) && autosave.finish()));
    document.commit("Move");
    REQUIRE((autosave.update(document) && autosave.finish()));
    CHECK(abandoned_copies(folder / "running").empty());
    std::filesystem::copy(folder / "running", folder / "killed");  // The same files, with nobody holding the lock.
  }
  CHECK(std::filesystem::is_empty(folder / "running"));
  const auto copies = abandoned_copies(folder / "killed");
  REQUIRE(copies.size() == 1);
  const Document recovered = recover(copies[0]).value();
  CHECK(recovered.level() == document.level());
  CHECK((recovered.modified() && recovered.path() == document.path() && recovered.has_file() == document.has_file()));
}

TEST_CASE("a marker's properties come back from their text") {
  const Properties properties = {{"a", true},        {"b", 1.5}, {"c", "red team"}, {"d", "100"},
                                 {"e", " x\ny = 1"}, {"f", ""},  {"g", "1 // 2"}};
  CHECK(parse_properties(properties_text(properties)) == properties);
  CHECK(parse_properties("\n open \r\nn=2") == Properties{{"open", true}, {"n", 2.0}});
}

TEST_CASE("a level keeps its included materials through edits and a save to another folder") {
  const ScratchFolder folder;
  folder.write("studio.json", R"({"materials": {"moss": {"strength": 3, "texture": "moss.png"}, "tar": {}}})");
  Document document = Document::open(folder.write("a.level.json", R"({"format": 1, "include": "studio.json",
    "objects": [{"type": "box", "id": "wall", "size": [1, 1, 1], "material": "moss"}]})"))
                          .value();
  CHECK(document.edit("Change", define_material({.name = "tar", .density = 5})));
  CHECK(document.edit("Remove", remove_material("moss")));
  CHECK(excerpt(document, {"wall"}, {}, {}).materials.at(0).strength == 3);
  REQUIRE(document.save(folder / "levels/b.level.json"));
  CHECK_THAT(folder.read("levels/b.level.json"), Contains(R"("include": ["../studio.json"])") &&
                                                     Contains(R"("tar": { "density": 5 })") &&
                                                     Contains(R"("material": "moss")") && !Contains("strength"));
  CHECK(read_level(document.path()).value().includes == document.level().includes);
}
