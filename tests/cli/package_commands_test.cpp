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
  CHECK(run_cli({"dump", package, "--json"}).out == "{\"voxels\": [\n" + lower + "\n," + upper + "\n]}\n");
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
