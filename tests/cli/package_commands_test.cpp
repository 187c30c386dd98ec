#include <catch2/catch.hpp>

#include "tests/cli/run_cli.hpp"
#include "tests/fixtures/scratch_folder.hpp"

namespace brickyard::cli {
namespace {

using Catch::Contains;
using test::run_cli;

/// A package of two voxels, one on the other; the lower has a veneer.
struct TwoVoxels {
  test::ScratchFolder folder;
  std::string package = folder / "a.bricks";

  TwoVoxels() {
    const std::string level = folder.write("a.level.json", R"({"format": 1, "voxel_size": 0.5,
      "materials": {"red \"clay\"": {"color": "#ff0102"}},
      "objects": [
        {"type": "box", "position": [-0.5, 0, 0], "size": [0.5, 1, 0.5], "material": "red \"clay\""},
        {"type": "veneer", "position": [-0.5, 0, 0], "size": [0.5, 0.5, 0.5], "faces": ["+x", "-z"], "material": "wood"}]})");
    REQUIRE(run_cli({"bake", level, "-o", package}).status == Status::done);
  }
};

}  // namespace

TEST_CASE_METHOD(TwoVoxels, "info tells a package's totals") {
  CHECK_THAT(run_cli({"info", package}).out, Contains("0.5 x 1 x 0.5 m, from (-0.5, 0, 0)") && Contains("2 of 50 cm"));
  CHECK_THAT(run_cli({"info", package, "--json"}).out,
             Contains(R"({"voxel_size": 0.5, "voxels": 2, "bricks": 1, "chunks": 1, "veneers": 2, "anchors": 1,)") &&
                 Contains(R"("bounds": {"min": [-1, 0, 0], "max": [0, 2, 1]})"));
}

TEST_CASE_METHOD(TwoVoxels, "dump prints a line a voxel") {
  const std::string both = R"("material": "red \"clay\"", "color": [255, 1, 2], "damage": 0, "anchor": )";
  const std::string lower =
      R"({"at": [-1, 0, 0], )" + both + R"(true, "plane": null, "veneers": {"+x": "wood", "-z": "wood"}})";
  const std::string upper = R"({"at": [-1, 1, 0], )" + both + R"(false, "plane": null, "veneers": {}})";
  CHECK(run_cli({"dump", package}).out == lower + '\n' + upper + '\n');
  CHECK(run_cli({"dump", package, "--json"}).out ==
        "{\"voxels\": [\n" + lower + "\n," + upper + "\n], \"ok\": true}\n");
}

TEST_CASE_METHOD(TwoVoxels, "dump closes its JSON when it meets a damaged chunk") {
  const std::string whole = folder.read("a.bricks");
  int met = 0;
  for (std::size_t place = 0; place < whole.size(); place += 8) {
    std::string spoiled = whole;
    spoiled[place] ^= 1;
    const test::Answer answer = run_cli({"dump", folder.write("b.bricks", spoiled), "--json"});
    if (answer.status == Status::done) continue;
    CHECK_THAT(answer.out, Contains(R"("error": ")") && Catch::EndsWith("\"ok\": false}\n"));
    met += answer.out.starts_with(R"({"voxels")") ? 1 : 0;
  }
  CHECK(met > 0);
}

TEST_CASE_METHOD(TwoVoxels, "a slip in the name of an output destroys nobody's work") {
  const std::string level = folder / "a.level.json", work = "/* Mine. */ {}";
  const std::string scenario = folder.write("s.json", R"({"format": 1, "steps": []})");
  std::filesystem::create_symlink("b.level.json", folder / "link");
  const auto spares = [&](const char* file, const std::vector<std::string>& words) {
    folder.write(file, work);
    return run_cli(words).status == Status::bad_input && folder.read(file) == work;
  };
  CHECK(spares("b.level.json", {"bake", level, "-o", folder / "b.level.json"}));
  CHECK(spares("b.level.json", {"bake", level, "-o", folder / "link"}));
  CHECK(spares("b.json", {"bake", level, "-o", folder / "b.json"}));
  CHECK(spares("b.json", {"schema", "level", "-o", folder / "b.json"}));
  CHECK(spares("b.json", {"style", "crypt", "-o", folder / "b.json"}));
  CHECK(spares("b.bricks", {"play", package, scenario, "--save", folder / "b.bricks"}));
  CHECK(spares("b.PNG", {"play", package, scenario, "--save", folder / "b.PNG"}));
  CHECK(spares("b.bin", {"bake", level, "-o", folder / "b.bin"}));
  CHECK(spares("b.mtl", {"export", package, "-o", folder / "b.obj"}));
  for (const char* name : {"own.bin", "own.bin", "a.save"})
    CHECK(run_cli({"play", package, scenario, "--save", folder / name}).status == Status::done);
  CHECK_THAT(run_cli({"bake", level, "-o", folder / "a.save"}).messages, Contains("this save would be replaced"));
  CHECK_THAT(run_cli({"bake", level, "-o", package, "--shard", "1/2"}).messages, Contains("this package would be"));
  CHECK_THAT(run_cli({"bake", level, "-o", folder / "c", "--depfile", package}).messages, Contains("this package"));
  for (const char* kind : {"level", "scenario"})
    CHECK(run_cli({"schema", kind, "-o", folder / "schema.json"}).status == Status::done);
}

TEST_CASE_METHOD(TwoVoxels, "verify tells damage from a file that is no package") {
  CHECK(run_cli({"verify", package}).status == Status::done);
  const std::string whole = folder.read("a.bricks");
  const test::Answer cut = run_cli({"verify", folder.write("cut.bricks", whole.substr(0, whole.size() - 1)), "--json"});
  CHECK(cut.status == Status::check_failed);
  CHECK_THAT(cut.out, Contains(R"("ok": false)") && Contains("cut.bricks"));
  CHECK(run_cli({"verify", folder / "a.level.json"}).status == Status::bad_input);
}

TEST_CASE_METHOD(TwoVoxels, "export picks its format by the extension") {
  CHECK_THAT(run_cli({"export", package, "-o", folder / "a.OBJ", "--mesher", "faces"}).out, Contains("20 triangles"));
  CHECK_THAT(run_cli({"export", package, "-o", folder / "a.glb", "--json"}).out, Contains(R"("triangles": 16)"));
  CHECK_THAT(folder.read("a.glb"), Catch::StartsWith("glTF"));
  CHECK_THAT(run_cli({"export", package, "-o", folder / "a.gltf"}).messages, Contains("did you mean \".glb\"?"));
  CHECK_THAT(run_cli({"export", package, "-o", folder / "a.vox", "--json"}).out, Contains(R"("voxels": 2)"));
  CHECK_THAT(run_cli({"export", package, "-o", folder / "a.vdb"}).messages, Contains("a.vdb: a .vdb file cannot hold"));
}

TEST_CASE_METHOD(TwoVoxels, "export has the lights that a save has, and says that its debris is left out") {
  const std::string level = folder.write("b.level.json", R"({"format": 1, "objects": [
    {"type": "box", "id": "post", "size": [0.1, 1, 0.1]}, {"type": "box", "id": "bulb", "position": [1, 0, 0], "size": [0.1, 0.1, 0.1]},
    {"type": "light", "name": "broken", "on": "bulb", "fitting": "host"}, {"type": "light", "name": "whole"}]})");
  const std::string cut = folder.write("cut.json", R"({"format": 1, "steps": [
    {"op": "carve", "position": [0, 0, 0], "size": [2, 0.5, 2]}]})");
  run_cli({"bake", level, "-o", package});
  run_cli({"play", package, cut, "--save", folder / "a.save"});
  CHECK_THAT(run_cli({"export", package, "-o", folder / "a.glb", "--json"}).out, Contains(R"("losses": [])"));
  CHECK_THAT(folder.read("a.glb"), Contains("broken") && Contains("whole"));
  CHECK_THAT(run_cli({"export", package, "-o", folder / "a.glb", "--load", folder / "a.save"}).messages,
             Contains("left out: 1 piece"));
  CHECK_THAT(folder.read("a.glb"), !Contains("broken") && Contains("whole"));
}

TEST_CASE_METHOD(TwoVoxels, "no output takes the place of a level, a scenario, an asset or other JSON") {
  using Words = std::vector<std::string>;
  const std::string level = folder / "a.level.json", steps = folder.write("s.json", R"({"format": 1, "steps": []})");
  const auto survives = [&](Words words, const std::string& name) {
    words.push_back(folder.write(name, "\xef\xbb\xbf {mine}"));
    return run_cli(words).status == Status::bad_input && folder.read(name).ends_with("{mine}");
  };
  for (const Words& words :
       {Words{"bake", level, "-o"}, Words{"bake", level, "-o", package, "--depfile"},
        Words{"play", package, steps, "--save"}, Words{"check", level, "--sarif"}, Words{"style", "crypt", "-o"}}) {
    for (const char* name : {"b.Level.json", "b.scenario.json", "b.glb", "materials.json"}) {
      CAPTURE(words, name);
      CHECK(survives(words, name));
    }
  }
  CHECK(survives({"schema", "level", "-o"}, "b.level.json"));
  CHECK_FALSE(survives({"style", "crypt", "--force", "-o"}, "materials.json"));
  for (int run = 0; run < 2; ++run) {
    CHECK(run_cli({"play", package, steps, "--save", folder / "state.json"}).status == Status::done);
    CHECK(run_cli({"check", level, "--sarif", folder / "r.json", "--junit", folder / "r"}).status == Status::done);
  }
}

TEST_CASE_METHOD(TwoVoxels, "every JSON answer ends with whether the command succeeded") {
  const std::string level = folder / "a.level.json", other = folder / "b.bricks";
  const auto verdict = [](std::vector<std::string> words) {
    words.emplace_back("--json");
    const test::Answer answer = run_cli(words);
    const bool ok = answer.status == Status::done;
    CHECK_THAT(answer.out, Catch::StartsWith("{") && Catch::EndsWith(ok ? "\"ok\": true}\n" : "\"ok\": false}\n"));
    return ok;
  };
  CHECK(verdict({"bake", level, "-o", other, "--voxel-size", "0.25"}));
  CHECK(verdict({"diff", package, other}));
  CHECK(verdict({"style", "crypt"}));
  CHECK_FALSE(verdict({"diff", package, other, "--exit-code"}));
  CHECK_FALSE(verdict({"check", level, "--ground", "-5", "--strict"}));
  CHECK_FALSE(verdict({"info"}));
  CHECK_THAT(run_cli({"check", folder / "none.level.json", "--json"}).out, Contains(R"("errors": 1,)"));
}

TEST_CASE_METHOD(TwoVoxels, "a report tells of a run that could not start, and not of the one before") {
  const std::string lost = folder / "none.level.json", junit = folder / "a.xml";
  for (std::vector<std::string> words : std::vector<std::vector<std::string>>{
           {"bake", lost, "-o", package}, {"merge", lost, "-o", package}, {"check", lost}, {"play", lost, lost}}) {
    folder.write("a.xml", "green");
    words.insert(words.end(), {"--junit", junit});
    CHECK(run_cli(words).status == Status::bad_input);
    CHECK_THAT(folder.read("a.xml"), Contains(R"(errors="1")") && Contains("none.level.json"));
  }
}

TEST_CASE_METHOD(TwoVoxels, "export writes neither its file nor a side file over its input") {
  for (const std::string name : {"b.mtl", "c.obj"}) {
    std::filesystem::copy_file(package, folder / name);
    const std::string before = folder.read(name);
    CHECK_THAT(run_cli({"export", folder / name, "-o", (folder / name).replace_extension(".obj")}).messages,
               Contains("own inputs"));
    CHECK(folder.read(name) == before);
  }
}

}  // namespace brickyard::cli
