#include <catch2/catch.hpp>

#include "tests/cli/run_cli.hpp"
#include "tests/fixtures/samples.hpp"
#include "tests/fixtures/scratch_folder.hpp"

using namespace brickyard;
using Catch::Contains;
using cli::Status;
using test::run_cli;

namespace {

std::string level_with(const std::string& keys, const std::string& size = "[1, 1, 0.1]") {
  return R"({"format": 1, )" + keys + R"("objects": [{"type": "box", "size": )" + size + "}]}";
}

}  // namespace

TEST_CASE("bake reports a level's size, and takes a voxel size and a ground") {
  const test::ScratchFolder folder;
  const std::string level = folder.write("a.level.json", level_with("")), package = folder / "new/a.bricks";
  CHECK_THAT(run_cli({"bake", level, "-o", package}).out,
             Contains("1 x 1 x 0.1 m") && Contains("800 of 5 cm") && Contains("Time"));
  CHECK(run_cli({"verify", package}).status == Status::done);

  const test::Answer answer =
      run_cli({"bake", level, "-o", package, "--voxel-size", "0.1", "--ground", "-1", "--json"});
  CHECK(answer.status == Status::done);
  CHECK_THAT(answer.out,
             Contains(R"("voxels": 100,)") && Contains(R"("anchors": 0,)") && Contains(R"("rule": "floating")"));
}

TEST_CASE("the order of a level's materials does not change its package") {
  const test::ScratchFolder folder;
  const auto baked = [&](const std::string& materials) {
    run_cli({"bake", folder.write("a.level.json", level_with(R"("materials": {)" + materials + "}, ")), "-o",
             folder / "a.bricks"});
    return folder.read("a.bricks");
  };
  const std::string sorted = baked(R"("moss": {}, "tar": {})");
  CHECK_FALSE(sorted.empty());
  CHECK((baked(R"("tar": {}, "moss": {})") == sorted));
}

TEST_CASE("a bake that fails leaves the earlier package, and its own input, alone") {
  const test::ScratchFolder folder;
  const std::string package = folder.write("a.bricks", "earlier");
  const auto bake = [&](const std::string& text, const std::string& output) {
    return run_cli({"bake", folder.write("a.level.json", text), "-o", output, "--json"});
  };
  const test::Answer over_budget = bake(level_with(R"("budgets": {"voxels": 799}, )"), package);
  CHECK(over_budget.status == Status::check_failed);
  CHECK_THAT(over_budget.out, Contains(R"("rule": "budget", "severity": "error")"));
  CHECK_THAT(over_budget.out, Contains(R"("line": 1)"));

  const test::Answer too_large = bake(level_with("", "[3000, 3000, 3000]"), package);
  CHECK(too_large.status == Status::bad_input);
  CHECK_THAT(too_large.messages, Contains("a.level.json") && Contains("limit") && Contains("3000 x 3000 x 3000 m"));
  CHECK(folder.read("a.bricks") == "earlier");

  CHECK(bake(level_with(""), folder / "a.level.json").status == Status::bad_input);
  CHECK(folder.read("a.level.json") == level_with(""));
}

TEST_CASE("the sample house bakes with no finding, and its scenario holds") {
  const test::ScratchFolder folder;
  const std::string house = test::samples_folder() / "house/", package = folder / "house.bricks";
  const test::Answer baked = run_cli({"bake", house + "house.level.json", "-o", package});
  REQUIRE(baked.status == Status::done);
  CHECK(baked.messages.empty());
  const test::Answer played = run_cli({"play", package, house + "breach.scenario.json"});
  CHECK(played.status == Status::done);
  CHECK_THAT(played.out, Contains("came loose"));
}
