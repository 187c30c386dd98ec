#include <catch2/catch.hpp>

#include "tests/cli/run_cli.hpp"
#include "tests/fixtures/scratch_folder.hpp"
#include "tests/fixtures/worlds.hpp"

namespace brickyard::cli {
namespace {

using Catch::Contains;
using test::run_cli;

/// A wooden post, 10 cm square and 1 m high.
struct Post {
  test::ScratchFolder folder;
  std::string package =
      folder.write("a.bricks", text_of(test::PackageBuilder().box({{0, 0, 0}, {2, 20, 2}}, "wood").bytes()));
  std::string save = folder / "a.save";
  std::string cut = R"({"op": "carve", "position": [0, 0.45, 0], "size": [1, 0.05, 1]})";
  std::string top_is_gone = R"({"op": "expect", "position": [0, 0.5, 0], "size": [1, 1, 1], "state": "empty"})";

  [[nodiscard]] std::string scenario(const std::string& steps) const {
    return folder.write("s.json", "{\"format\": 1, \"steps\": [\n" + steps + "]}");
  }
};

}  // namespace

TEST_CASE_METHOD(Post, "play tells what each step did") {
  CHECK_THAT(run_cli({"play", package, scenario(cut)}).out,
             Contains("removed 4 voxels of wood; 1 piece came loose (40 voxels, 3.0 kg)"));
  CHECK_THAT(run_cli({"play", package, scenario(cut), "--json"}).out,
             Contains(R"("removed": 4, "removed_by_material": {"wood": 4}, "detached": [{"id": 0, "voxels": 40,)") &&
                 Contains(R"("voxels": 36, "debris": 1, "hash": ")"));
}

TEST_CASE_METHOD(Post, "each scenario of a folder starts from the whole level, and is a test in JUnit") {
  const auto steps = [](const std::string& list) { return R"({"format": 1, "steps": [)" + list + "]}"; };
  const std::string tests = folder / "tests", junit = folder / "a.xml";
  folder.write("tests/a <1>.json", steps(cut + ',' + top_is_gone));
  folder.write("tests/paints.json", R"({"materials": {}})");
  folder.write("tests/._a.scenario.json", "a file manager's own");
  CHECK(run_cli({"play", package, tests}).status == Status::done);
  CHECK(run_cli({"play", package, tests, "--save", save}).status == Status::bad_input);

  folder.write("common/b.scenario.json", steps(top_is_gone));
  std::filesystem::create_directory_symlink("../common", folder / "tests/more");
  std::filesystem::create_directory_symlink("../tests", folder / "common/back");
  const test::Answer failed = run_cli({"play", package, tests, "--json"});
  CHECK(failed.status == Status::check_failed);
  CHECK_THAT(failed.out, Contains(R"({"passed": 1, "failed": 1, "scenarios": [{"steps")"));

  folder.write("tests/0.json", "{");
  CHECK(run_cli({"play", package, tests, "--junit", junit}).status == Status::bad_input);
  CHECK_THAT(folder.read("a.xml"), Contains(R"(tests="3" failures="1" errors="1")") && Contains("a &lt;1&gt;.json") &&
                                       Contains("b.scenario.json:1:25: step 1"));
  std::filesystem::create_directory(folder / "none");
  CHECK_THAT(run_cli({"play", package, folder / "none"}).messages, Contains("holds no scenario"));
}

TEST_CASE_METHOD(Post, "a loose asset starts as a sleeping piece with its veneer, in a bake and in a merge") {
  folder.write("sheet.obj", "v 0 0 0\nv 0.5 0 0\nv 0.5 0 0.5\nv 0 0 0.5\nf 4 3 2 1\n");
  const std::string level = folder.write("a.level.json", R"({"format": 1, "objects": [
      {"type": "box", "position": [-2, 0, -2], "size": [4, 0.05, 4]},
      {"type": "asset", "source": "sheet.obj", "position": [0, 1, 0], "material": "wood", "fill": "shell", "loose": true},
      {"type": "veneer", "position": [0, 0.5, 0], "size": [1, 1, 1], "material": "tile"}]})");
  CHECK_THAT(run_cli({"bake", level, "-o", package, "--json"}).out,
             Contains(R"("voxels": 6400,)") && Contains(R"("findings": [])"));
  const std::string look = R"({"op": "wait", "seconds": 9}, {"op": "ray", "from": [0.2, 2, 0.2], "dir": [0, -1, 0]})";
  CHECK_THAT(run_cli({"play", package, scenario(look), "--json", "--save", save}).out,
             Contains(R"("sleeping": 1)") && Contains(R"("material": "wood", "surface": "tile")") &&
                 Contains(R"("piece": 0)"));
  const std::string nudge = R"({"op": "shoot", "from": [0.26, 2, 0.26], "dir": [0, -1, 0], "power": 1}, )";
  CHECK_THAT(run_cli({"play", package, scenario(nudge + look), "--json", "--load", save}).out,
             Contains(R"("voxels": 6500, "debris": 0)"));

  run_cli({"bake", level, "-o", folder / "a.shard", "--shard", "1/1"});
  run_cli({"merge", folder / "a.shard", "-o", folder / "b.bricks"});
  CHECK((folder.read("a.bricks") == folder.read("b.bricks")));
}

TEST_CASE_METHOD(Post, "an expectation that fails makes the status 1, and holds after a save is loaded") {
  const test::Answer failed = run_cli({"play", package, scenario(top_is_gone + ',' + cut), "--save", save});
  CHECK(failed.status == Status::check_failed);
  CHECK_THAT(failed.messages, Contains("s.json:2:1: step 1") && Contains("40 voxels"));
  CHECK(run_cli({"play", package, scenario(top_is_gone), "--load", save}).status == Status::done);
  CHECK(std::ranges::count(run_cli({"dump", package, "--load", save}).out, '\n') == 36);
}

TEST_CASE_METHOD(Post, "a scenario that checks nothing gets a warning") {
  const test::Answer empty = run_cli({"play", package, scenario("")});
  CHECK(empty.status == Status::done);
  CHECK_THAT(empty.messages, Contains("warning: ") && Contains("s.json: it has no steps"));
  const test::Answer astray = run_cli(
      {"play", package, scenario(R"({"op": "expect", "position": [0, 1, 0], "size": [1, 1, 1], "state": "empty"})")});
  CHECK(astray.status == Status::done);
  CHECK_THAT(astray.messages, Contains("s.json:2:1: step 1: its box is wholly outside") && Contains("(0.1, 1, 0.1) m"));
  CHECK(run_cli({"play", package, scenario(cut + ',' + top_is_gone)}).messages.empty());
}

TEST_CASE_METHOD(Post, "a step that cannot be played is refused before any is") {
  for (const std::string keys : {R"("op": "blast", "at": [0, 0, 0], "radius": 900, "power": 1)",
                                 R"("op": "shoot", "from": [0, 0, 0], "dir": [1, 0, 0], "power": 2e9)",
                                 R"("op": "ray", "from": [1e9, 0, 0], "dir": [1, 0, 0])",
                                 R"("op": "carve", "position": [1e9, 0, 0], "size": [1, 1, 1])",
                                 R"("op": "place", "position": [0, 0, 0], "size": [99, 99, 99])",
                                 R"("op": "place", "position": [0, 0, 0], "size": [1, 1, 1], "material": "grass")",
                                 R"("op": "expect", "position": [0, 0, 0], "size": [1, 1, 0.01], "state": "empty")"}) {
    const test::Answer refused = run_cli({"play", package, scenario(top_is_gone + ",{" + keys + '}')});
    CHECK(refused.status == Status::bad_input);
    CHECK_THAT(refused.messages, Contains("step 2") && !Contains("step 1"));
  }
}

TEST_CASE_METHOD(Post, "a step that is refused leaves an earlier save, and no save replaces an input") {
  folder.write("a.save", "earlier");
  const std::string huge = R"({"op": "blast", "at": [0, 0, 0], "radius": 900, "power": 1})";
  const test::Answer refused = run_cli({"play", package, scenario(cut + ",\n" + huge), "--save", save});
  CHECK(refused.status == Status::bad_input);
  CHECK_THAT(refused.messages, Contains("s.json:3:1: step 2") && Contains("limit"));
  CHECK(folder.read("a.save") == "earlier");
  CHECK(run_cli({"play", package, scenario(cut), "--save", package}).status == Status::bad_input);
  CHECK(run_cli({"verify", package}).status == Status::done);
}

}  // namespace brickyard::cli
