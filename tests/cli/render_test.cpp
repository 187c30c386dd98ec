#include <cstdlib>

#include <catch2/catch.hpp>

#include "formats/image/image.hpp"
#include "tests/cli/run_cli.hpp"
#include "tests/fixtures/scratch_folder.hpp"

namespace brickyard::cli {
namespace {

using Catch::Contains;
using test::Answer, test::run_cli;

/// A red wall before a blue one.
struct TwoWalls {
  test::ScratchFolder folder;
  std::string package = folder / "a.bricks", picture = folder / "a.png";

  TwoWalls() {
    const std::string level = folder.write("a.level.json", R"({"format": 1,
      "materials": {"red": {"color": "#ff0000"}, "blue": {"color": "#0000ff"}},
      "objects": [{"type": "box", "position": [-1, 0, 0], "size": [2, 2, 0.1], "material": "red"},
                  {"type": "box", "position": [-1, 0, -0.3], "size": [2, 2, 0.1], "material": "blue"}]})");
    REQUIRE(run_cli({"bake", level, "-o", package}).status == Status::done);
  }

  [[nodiscard]] Answer render(std::vector<std::string> words) const {
    words.insert(words.begin(), {"render", package, "-o", picture});
    return run_cli(words);
  }
  [[nodiscard]] std::uint32_t middle(std::vector<std::string> words) const {
    words.insert(words.end(), {"--view", "albedo", "--size", "9x9"});
    REQUIRE(render(words).status == Status::done);
    const Image image = read_catalog_picture(picture).value();
    const std::uint8_t* pixel = &image.pixels[static_cast<std::size_t>(4 * image.width + 4) * 4];
    return Color{pixel[0], pixel[1], pixel[2]}.rrggbb();
  }
};

}  // namespace

TEST_CASE_METHOD(TwoWalls, "play draws numbered frames, and render shows a save's debris where it has got to") {
  const std::string save = folder / "a.save", frames = folder / "film";
  const auto play = [&](const std::string& seconds) {
    const std::string scenario = folder.write("a.json", R"({"format": 1, "steps": [
        {"op": "carve", "position": [-1, 0, 0], "size": [2, 0.1, 0.1]}, {"op": "wait", "seconds": )" +
                                                            seconds + "}]}");
    return run_cli({"play", package, scenario, "--save", save, "--frames", frames, "--fps", "5", "--size", "9x9",
                    "--view", "albedo", "--json"});
  };
  CHECK_THAT(play("1").out, Contains(R"("frames": 7)"));
  CHECK(middle({"--eye=0,1,3", "--load", save}) == 0x0000ff);
  CHECK_THAT(play("0.2").out, Contains(R"("frames": 3)"));
  CHECK(middle({"--eye=0,1,3", "--load", save}) == 0xff0000);
  CHECK(read_catalog_picture(frames + "/frame-00002.png").value().width == 9);
  CHECK_FALSE(std::filesystem::exists(frames + "/frame-00003.png"));
}

TEST_CASE_METHOD(TwoWalls, "frames show the chips of a wall that is gone, until they are gone too") {
  const std::string frames = folder / "film", scenario = folder.write("a.json", R"({"format": 1, "steps": [
      {"op": "carve", "position": [-1, 0, 0], "size": [2, 2, 0.1]}, {"op": "wait", "seconds": 4}]})");
  const Answer answer = run_cli({"play", package, scenario, "--frames", frames, "--fps", "1", "--size", "64x64",
                                 "--view", "albedo", "--eye=0,1,3"});
  REQUIRE(answer.status == Status::done);
  const auto red_pixels = [&](const char* name) {
    const Bytes pixels = read_catalog_picture(frames + name).value().pixels;
    int count = 0;
    for (std::size_t at = 0; at < pixels.size(); at += 4) count += pixels[at] == 255 && pixels[at + 2] == 0 ? 1 : 0;
    return count;
  };
  CHECK(red_pixels("/frame-00001.png") > 100);
  CHECK(red_pixels("/frame-00005.png") == 0);
}

TEST_CASE_METHOD(TwoWalls, "render frames a level, and shows a save") {
  CHECK(middle({}) == 0xff0000);
  CHECK(middle({"--eye=0,1,-3", "--orthographic"}) == 0x0000ff);
  const std::string save = folder / "a.save", scenario = folder.write("a.json", R"({"format": 1, "steps": [
      {"op": "carve", "position": [-0.5, 0.5, 0], "size": [1, 1, 0.1]}]})");
  REQUIRE(run_cli({"play", package, scenario, "--save", save}).status == Status::done);
  CHECK(middle({"--eye=0,1,3", "--load", save, "--renderer", "mesh"}) == 0x0000ff);
  CHECK_THAT(render({"--size", "9x4", "--stereo", "0.06", "--view", "albedo", "--json"}).out,
             Contains(R"({"width": 18, "height": 4, "samples": 1,)"));
  std::vector<std::string> sampled = {"--size", "9x4", "--view", "albedo", "--json", "--samples", "2"};
  CHECK_THAT(render(sampled).out, Contains(R"("quality": "reference")"));
  sampled.insert(sampled.end(), {"--quality", "draft"});
  CHECK_THAT(render(sampled).out, Contains(R"("quality": "draft")"));
}

TEST_CASE_METHOD(TwoWalls, "render refuses what it cannot draw, and writes nothing") {
  const auto refusal = [&](const std::vector<std::string>& words) {
    const Answer answer = render(words);
    CHECK(answer.status == Status::bad_input);
    return answer.messages;
  };
  CHECK_THAT(refusal({"--size", "big"}), Contains("1280x720"));
  CHECK_THAT(refusal({"--size", "100000x100000"}), Contains("limit"));
  CHECK_THAT(refusal({"--eye=1,1,1", "--target=1,1,1"}), Contains("two different points"));
  CHECK_THAT(refusal({"--fov", "180"}), Contains("field of view"));
  CHECK_THAT(refusal({"--quality", "fine"}), Contains("reference"));
  CHECK_THAT(refusal({"--ambient=-1"}), Contains("ambient"));
  CHECK_THAT(refusal({"--wireframe"}), Contains("--renderer mesh"));
  CHECK_THAT(refusal({"--device", "abacus"}), Contains("abacus"));
  CHECK(!std::filesystem::exists(picture));
}

TEST_CASE_METHOD(TwoWalls, "render says what to install when there is no driver") {
  setenv("VK_DRIVER_FILES", (folder / "none.json").c_str(), 1);
  const Answer answer = render({});
  unsetenv("VK_DRIVER_FILES");
  CHECK(answer.status == Status::machine_failed);
  CHECK_THAT(answer.messages, Contains("mesa-vulkan-drivers"));
}

}  // namespace brickyard::cli
