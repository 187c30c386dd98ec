#include <catch2/catch.hpp>

#include "editor/document/arrange.hpp"
#include "editor/document/lost_files.hpp"
#include "editor/live/package_bake.hpp"
#include "formats/image/image.hpp"
#include "formats/package/chunk_codec.hpp"
#include "tests/editor/random_edits.hpp"
#include "tests/editor/workbench.hpp"

using namespace brickyard;
using namespace brickyard::editor;
using namespace brickyard::test;
using Rules = std::vector<std::string>;

namespace {

std::vector<std::string> chunks_of(const BakedLevel& baked) {
  std::vector<std::string> lines;
  for (const ChunkCoord at : baked.grid.resident()) {
    lines.push_back(describe(at) + hash_text(pack_chunk(*baked.grid.share(at), baked.catalog().materials).content));
  }
  return lines;
}

std::vector<std::string> summary_of(const BakedLevel& baked) {
  std::vector<std::string> lines = chunks_of(baked);
  for (const Finding& finding : *baked.findings) lines.push_back(finding.message);
  return lines;
}

/// A change is read once it has stayed the same for one look.
bool watch(Workbench& bench) {
  const bool early = bench.baker.sources_changed(), changed = bench.baker.sources_changed();
  bench.bake();
  return !early && changed;
}

}  // namespace

TEST_CASE("after any edits, the live bake is what a bake from nothing gives") {
  std::mt19937 random(GENERATE(range(0, 4)));
  Workbench bench(R"({"type": "room", "size": [4, 2, 4]})");
  for (int i = 0; i < 50; ++i) {
    random() % 6 == 0 ? bench.document.undo()
                      : void(bench.workspace.edit("Edit", random_edit(bench.document.outline(), random)));
    const BakeRequest request{bench.document.snapshot(), bench.document.path()};
    if (!bench.baker.sketch(request)) bench.baker.start(request);
    bench.baker.bake(3);  // The next edit may come before the rest.
    if (i % 5 != 4) continue;
    LiveBaker fresh;
    fresh.start(request);
    fresh.bake();
    bench.baker.bake();
    REQUIRE(chunks_of(*bench.baker.snapshot()) == chunks_of(*fresh.snapshot()));
    bench.bake();
    fresh.review();
    REQUIRE(summary_of(*bench.workspace.baked) == summary_of(*fresh.snapshot()));
  }
  const BakeReport report =
      bake_package(bench.document.level(), bench.document.path(), bench.folder / "a.bricks").value();
  CHECK(report.package.info.totals == bench.workspace.baked->totals);
  CHECK(report.findings.size() == bench.rules().size());
}

TEST_CASE("an edit bakes only the chunks that it touches") {
  Workbench bench(R"({"type": "room", "size": [20, 3, 20]}, {"type": "duct", "path": [[1, 0.4, 5], [19, 0.4, 5]]},
                     {"type": "stroke", "radius": 0.2, "path": [[1, 0.3, 8], [15, 0.3, 8]]},
                     {"type": "box", "id": "crate", "position": [1, 0.5, 1], "size": [0.5, 0.5, 0.5]})");
  CHECK(bench.edit(transform({"crate"}, translation({0.5, 0, 0}))) == 1);
  CHECK(bench.edit(transform({"crate"}, translation({16, 0, 16}))) == 2);
  CHECK(bench.edit(modify({"crate"}, [](LevelObject& crate) { crate.name = "chest"; })) == 0);
  CHECK(bench.rules() == Rules{"floating"});
  bench.workspace.hidden = {"crate"};
  CHECK(bench.bake() == 1);
  CHECK(bench.voxel({17.7, 0.7, 17.2}) == "air");
}

TEST_CASE("hiding puts out a light, and changes no finding") {
  Workbench bench(R"({"type": "box", "id": "post", "size": [1, 2, 1]}, {"type": "light", "on": "post"},
                     {"type": "box", "position": [0, 2, 0], "size": [1, 1, 1]}, {"type": "light", "name": "lamp"},
                     {"type": "box", "id": "cloud", "position": [4, 2, 0], "size": [1, 1, 1]})");
  bench.workspace.hidden = {"post"};
  bench.bake();
  CHECK(bench.workspace.baked->catalog().lights.at(0).name == "lamp");
  CHECK(bench.rules() == Rules{"floating"});
  bench.edit(remove(Ids{"cloud"}));
  CHECK(bench.rules().empty());
}

TEST_CASE("a source is followed as it is lost, half written and exported again") {
  Workbench bench(
      R"({"type": "asset", "id": "a", "source": "a.obj", "position": [2, 0, 0]}, {"type": "prefab", "source": "b.level.json"},
                     {"type": "patch", "on": "a", "position": [0, 0, 1], "rectangles": [[0, 0, 1, 1]], "material": "tile"})");
  CHECK(bench.rules() == Rules{"missing-source", "missing-source", "lost-paint"});
  bench.folder.write("a.obj", box_obj({1, 1, 1}));
  bench.folder.write("b.level.json", R"({"format": 1, "objects": []})");
  bench.bake();
  CHECK(bench.rules().empty());

  bench.folder.write("a.obj", "v 0 0");
  CHECK(!watch(bench));
  CHECK(bench.workspace.baked->totals.voxels == 8000);
  bench.folder.write("a.obj", box_obj({1, 20, 1}));
  CHECK(watch(bench));
  CHECK(bench.seen({2.5, 0.5, 5}, {0, 0, -1}) == "tile");
  CHECK(bench.seen({2.5, 1.5, 5}, {0, 0, -1}) == "concrete");
}

TEST_CASE("each kind of lost file is relinked from its finding") {
  const ScratchFolder folder;
  const std::string text = R"({"format": 1, "voxel_size": 0.5, "include": "studio.json", "crack_stamps": ["crack.png"],
      "materials": {"own": {"base": "moss", "texture": "own.png"}}, "objects": [
      {"type": "asset", "name": "twin", "source": "a.obj", "materials": {"*": "tar"}},
      {"type": "prefab", "name": "twin", "source": "b.level.json"}, {"type": "style", "style": "worn"},
      {"type": "terrain", "size": [4, 4, 4], "height_map": "hills.png", "material": "own"}]})";
  folder.write("art/studio.json", R"({"materials": {"moss": {}, "tar": {}}, "styles": {"worn": {"rules": []}}})");
  folder.write("art/a.obj", box_obj({1, 1, 1}));
  folder.write("art/b.level.json", R"({"format": 1, "objects": []})");
  const Bytes picture = encode_png({.width = 2, .height = 2, .pixels = Bytes(16, 200)});
  for (const char* name : {"art/crack.png", "art/own.png", "art/hills.png"})
    folder.write(name, std::string(picture.begin(), picture.end()));

  Workbench bench;
  bench.document = Document::open(folder.write("a.level.json", text)).value();
  CHECK(!bake_package(bench.document.level(), bench.document.path(), folder / "a.bricks"));
  CHECK(!bench.document.relink("studio.json", folder.write("other.json", R"({"materials": {}})")));
  bench.bake();
  const std::vector<NamedFile> files = files_named_by(bench.document.level());
  for (const Finding& finding : *bench.workspace.baked->findings) {
    if (const NamedFile* lost = file_to_relink(finding, files, folder.path()))
      REQUIRE(bench.document.relink(lost->path, folder / "art" / lost->path));
  }
  CHECK(bench.document.history().done() == 6);
  bench.bake();
  CHECK(std::ranges::none_of(bench.rules(), [](const std::string& rule) { return rule.starts_with("missing-"); }));
  CHECK(bake_package(bench.document.level(), bench.document.path(), folder / "a.bricks"));

  bench.document.go_to_step(0);
  REQUIRE(bench.document.save(bench.document.path()));
  CHECK_THAT(folder.read("a.level.json"), Catch::Contains(R"(["studio.json"])") && !Catch::Contains(R"("moss": )"));
}

TEST_CASE("a level that is too large keeps its last voxels, and says why") {
  Workbench bench(R"({"type": "box", "id": "a", "size": [1, 1, 1]})");
  bench.edit(modify({"a"}, [](LevelObject& box) { box.details = BoxObject{glm::dvec3(1e6)}; }));
  CHECK(bench.rules() == Rules{"refused"});
  CHECK(bench.workspace.baked->totals.voxels == 8000);
  bench.document.undo();
  CHECK(bench.bake() == 0);
  CHECK(bench.rules().empty());
}

TEST_CASE("a level that would fill the memory is not shown") {
  Workbench bench(R"({"type": "box", "id": "a", "size": [1, 1, 1]})");
  CHECK(bench.edit(modify({"a"}, [](LevelObject& box) { box.details = BoxObject{{1700, 1, 1700}}; })) == 0);
  CHECK_THAT(bench.workspace.baked->findings->at(0).message, Catch::Contains("limit"));
  bench.document.undo();
  bench.bake();
  CHECK(bench.workspace.baked->totals.voxels == 8000);
}

TEST_CASE("a file's materials map to physical ones") {
  Workbench bench;
  bench.folder.write("a.obj", "usemtl Body\n" + box_obj({1, 1, 1}) + "usemtl Pane\n" + box_obj({0.1, 2, 1}) +
                                  "usemtl Other\n" + box_obj({2, 0.1, 0.1}));
  bench.edit(add(
      level_of(
          R"({"type": "asset", "source": "a.obj", "material": "wood", "materials": {"Pane": "glass", "Gone": "steel"}})")
          .objects));
  CHECK(bench.voxel({0.5, 0.5, 0.5}) == "wood");
  CHECK(bench.voxel({0.05, 1.5, 0.5}) == "glass");
}

TEST_CASE("a bake that is cancelled or over budget leaves the package as it was") {
  const ScratchFolder folder;
  const auto package = folder.write("a.bricks", "earlier"), path = folder / "a.level.json";
  const std::string box = R"({"type": "box", "size": [1, 1, 1]})";
  CHECK(!bake_package(level_of(box), path, package, [](std::size_t, std::size_t) { return false; }));
  CHECK_THAT(bake_package(level_of(box, R"("budgets": {"voxels": 10})"), path, package).error().message,
             Catch::Contains("budget"));
  CHECK(folder.read("a.bricks") == "earlier");
}
