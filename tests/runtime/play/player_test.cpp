#include "runtime/play/player.hpp"

#include <catch2/catch.hpp>

#include "formats/scenario/write.hpp"
#include "tests/fixtures/worlds.hpp"

namespace brickyard {
namespace {

Result<Scenario> parse(const std::string& text) { return parse_json(bytes_of(text), "s.json").and_then(read_scenario); }

Result<Scenario> with_step(const std::string& step) { return parse("{\"format\": 1, \"steps\": [\n" + step + "]}"); }

/// A papered wall, 2 m by 2 m by 15 cm, with a post three regions away.
class Stage {
 public:
  Result<StepResult> attempt(const std::string& step) { return player_.play(with_step(step).value().steps.at(0)); }
  template <class T>
  T play(const std::string& step) {
    return std::get<T>(attempt(step).value());
  }

 private:
  World world_{test::PackageBuilder()
                   .box({{0, 0, 0}, {40, 40, 3}}, "drywall")
                   .veneer({{0, 0, 0}, {40, 40, 1}}, Face::neg_z, "tile")
                   .box({{0, 0, 4000}, {40, 40, 4001}})
                   .state()};
  Player player_{world_};
};

}  // namespace

TEST_CASE("A scenario's errors name the place, the step and the cause") {
  const auto refusal = [](const std::string& step) { return with_step(step).error().message; };
  CHECK_THAT(refusal(R"({"op": "carv"})"), Catch::StartsWith("s.json:2:8: step 1") && Catch::Contains("\"carve\"?"));
  CHECK_THAT(refusal(R"({"at": [0, 0, 0]})"), Catch::Contains("\"op\" is missing"));
  CHECK_THAT(refusal(R"({"op": "wait", "name": "dust"})"), Catch::Contains(R"(step 1 "dust": the key "seconds")"));
  CHECK_THAT(refusal(R"({"op": "viewer", "at": [0, 0, 0], "radus": 1})"), Catch::Contains("\"radius\"?"));
  CHECK_THAT(refusal(R"({"op": "ray", "from": [0, 0, 0], "dir": [0, 0, 0]})"), Catch::Contains("may not be zero"));
  CHECK_THAT(refusal(R"({"op": "shoot", "from": [0, 0, 0], "dir": [0, 0, 1], "power": -1})"), Catch::Contains("power"));
  CHECK_THAT(parse(R"({"format": 2, "steps": []})").error().message, Catch::Contains("format"));
  CHECK_THAT(parse(R"({"format": 1})").error().message, Catch::Contains("steps"));
}

TEST_CASE("A ray reads what it needs, and hits veneers and debris") {
  using Sight = std::optional<Sighting>;
  Stage stage;
  const std::string ray = R"({"op": "ray", "from": [1.01, 1.01, -1], "dir": [0, 0, 3], "range": 500})";
  CHECK(stage.play<Sight>(ray)->distance == Approx(1));
  CHECK(stage.play<Sight>(ray)->surface.veneer);
  CHECK(stage.play<Outcome>(R"({"op": "Carve", "position": [1, 1, 0], "size": [0.05, 0.05, 1]})").voxels_removed() ==
        3);
  CHECK(stage.play<Sight>(ray)->voxel == VoxelCoord{20, 20, 4000});
  CHECK_FALSE(stage.play<Sight>(ray)->debris);
  stage.play<Outcome>(R"({"op": "carve", "position": [0, 0.5, 200], "size": [2, 0.1, 1]})");
  CHECK(stage.play<Sight>(ray)->debris == DebrisId{0});
  CHECK(stage.play<Residency>(R"({"op": "viewer", "at": [0, 0, 0], "radius": 5})").chunks == 1);
}

TEST_CASE("Debris moves only in a wait, where shots and rays find it, and merges back") {
  using Sight = std::optional<Sighting>;
  Stage stage;
  stage.play<Outcome>(R"({"op": "carve", "position": [0, 0.5, 0], "size": [2, 0.5, 1]})");
  const std::string ray = R"({"op": "ray", "from": [1.01, 0.76, -1], "dir": [0, 0, 1], "range": 5})";
  CHECK_FALSE(stage.play<Sight>(ray));
  CHECK(stage.play<PieceCounts>(R"({"op": "wait", "seconds": 1})").all() == 1);
  CHECK(stage.play<Sight>(ray)->voxel == VoxelCoord{20, 15, 0});
  const std::string shot = R"({"op": "shoot", "from": [1.01, 0.76, -1], "dir": [0, 0, 1], "power": 9, "range": )";
  CHECK(stage.play<Outcome>(shot + "0.5}").struck.empty());
  CHECK(stage.play<Outcome>(shot + "1.5}").struck.size() == 1);
  CHECK(stage.play<PieceCounts>(R"({"op": "wait", "seconds": 10})").all() == 0);
  CHECK(stage.play<Sight>(ray)->surface.veneer);
  CHECK_THAT(with_step(R"({"op": "wait", "seconds": 1e9})").error().message, Catch::Contains("limit"));
}

TEST_CASE("A scenario that was written reads back the same") {
  const glm::dvec3 odd(0.1, -1.0 / 3, 1e-7), size(1, 2, 3);
  const std::vector<Step> steps = {ViewerStep{odd, 2},
                                   RayStep{odd, size},
                                   CarveStep{odd, size},
                                   PlaceStep{odd, size, "a \"b\"", true},
                                   ShootStep{odd, size, 9, 7, 4},
                                   BlastStep{odd, 2, 9, 4'000'000'000},
                                   ExpectStep{odd, size, true},
                                   WaitStep{1.0 / 60}};
  const Scenario read = parse(scenario_text(steps)).value();
  CHECK(scenario_text(read.steps) == scenario_text(steps));
  const auto& shot = std::get<ShootStep>(read.steps.at(4));
  CHECK((shot.from == odd && shot.seed == 7 && shot.range == 4));
  CHECK(parse(scenario_text({})).value().steps.empty());
}

TEST_CASE("Expectations count the voxels whose centres are in the box") {
  Stage stage;
  const auto holds = [&](const std::string& keys) {
    return stage.play<Verdict>(R"({"op": "expect", )" + keys + "}").ok;
  };
  CHECK(holds(R"("position": [0, 0, 0], "size": [2, 2, 0.17], "state": "solid")"));
  CHECK_FALSE(holds(R"("position": [0, 0, 0], "size": [2, 2, 0.18], "state": "solid")"));
  CHECK(holds(R"("position": [0, 0, 0.13], "size": [2, 2, 99], "state": "empty")"));
  CHECK(stage.play<Outcome>(R"({"op": "place", "position": [0, 0, 0], "size": [1, 1, 0.2], "material": "Wood"})")
            .placed == 400);
  CHECK_FALSE(holds(R"("position": [0, 0, 0.13], "size": [2, 2, 99], "state": "empty")"));
}

TEST_CASE("A step that cannot be played says why") {
  Stage stage;
  const auto refusal = [&](const std::string& step) { return stage.attempt(step).error().message; };
  CHECK_THAT(refusal(R"({"op": "blast", "at": [0, 0, 0], "radius": 1e30, "power": 1})"), Catch::Contains("limit"));
  CHECK_THAT(refusal(R"({"op": "shoot", "from": [1e9, 0, 0], "dir": [1, 0, 0], "power": 1})"),
             Catch::Contains("limit"));
  CHECK_THAT(refusal(R"({"op": "place", "position": [0, 0, 0], "size": [1, 1, 1], "material": "wod"})"),
             Catch::Contains("\"wood\"?"));
  CHECK_THAT(refusal(R"({"op": "place", "position": [0, 0, 0], "size": [1, 1, 1], "material": "grass"})"),
             Catch::StartsWith(R"(the package has no material "grass"; add it to the level's "materials")"));
  CHECK_THAT(refusal(R"({"op": "expect", "position": [0, 0, 0], "size": [1, 1, 0.01], "state": "empty"})"),
             Catch::Contains("no voxel"));
}

}  // namespace brickyard
