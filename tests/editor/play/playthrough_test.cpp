#include "editor/play/playthrough.hpp"

#include <catch2/catch.hpp>

#include "editor/live/package_bake.hpp"
#include "editor/play/play_package.hpp"
#include "editor/play/readout.hpp"
#include "runtime/play/player.hpp"
#include "runtime/save/save.hpp"
#include "tests/editor/workbench.hpp"

using namespace brickyard;
using namespace brickyard::editor;
using namespace brickyard::test;

namespace {

/// A carpeted floor, a wall 3 m north of the spawn, and before the wall a slab on a post.
constexpr auto yard = R"(
    {"type": "box", "id": "floor", "position": [-4, -0.3, -6], "size": [8, 0.3, 12]},
    {"type": "veneer", "position": [-4, -0.3, -6], "size": [8, 0.3, 12], "material": "carpet"},
    {"type": "box", "id": "wall", "position": [-4, 0, -0.25], "size": [8, 3, 0.25], "material": "brick"},
    {"type": "box", "position": [2, 0, 2.95], "size": [0.05, 2, 0.1], "material": "wood"},
    {"type": "box", "position": [1.7, 2, 2.5], "size": [1.2, 0.15, 1], "material": "wood"},
    {"type": "marker", "name": "Player start 2", "position": [0, 0, 3]})";

struct Trial {
  explicit Trial(const std::string& keys = {}) : bench(yard, keys) {}

  Workbench bench;
  PlayPackage packages;
  std::shared_ptr<const Package> package = packages.job_for(bench.workspace)({}).value();
  Playthrough run{package, PlayStart::at_marker(package->catalog()).value()};

  void hold(const Controls& controls, double seconds) {
    for (int left = static_cast<int>(std::ceil(seconds * 60)); left > 0; --left) run.tick(controls);
  }
  void use(WeaponKind weapon, double seconds) {
    run.weapon = weapon;
    hold({.fire = true}, seconds);
    hold({}, 1);
  }
  [[nodiscard]] std::uint64_t removed() const {
    return package->info().totals.voxels - run.world().state()->ledger.voxels();
  }
};

}  // namespace

TEST_CASE("play has the package that would ship, whatever is hidden, and bakes it once") {
  Trial trial;
  Workbench& bench = trial.bench;
  const Hash shipped =
      bake_package(bench.document.level(), bench.document.path(), bench.folder / "a.bricks")->package.info.identity;
  CHECK(trial.package->info().identity == shipped);
  CHECK(trial.packages.job_for(bench.workspace)({}).value() == trial.package);
  bench.workspace.hidden = {"wall"};
  bench.bake();
  CHECK(trial.packages.job_for(bench.workspace)({}).value()->info().identity == shipped);
  // The live bake has yet to hear of this.
  REQUIRE(bench.document.replace("Empty", level_of("")));
  CHECK(trial.packages.job_for(bench.workspace)({}).value()->info().totals.voxels == 0);
}

TEST_CASE("a player starts on what is below the marker or the camera, and cannot fall out of the level") {
  Trial trial;
  CHECK(glm::distance(trial.run.character().feet(), glm::dvec3(0, 0, 3)) < 1e-6);
  const Readout readout = readout_of(trial.run, {});
  CHECK(readout[3][0].value == "carpet on concrete");
  CHECK(readout[3][1].value == "cloth");
  trial.run.turn({-90, 0});
  trial.hold({.walk = {0, 1}, .sprint = true}, 2);
  CHECK(trial.run.character().feet().x < -10);
  CHECK(trial.run.character().feet().y == Approx(-0.3));
  CHECK(trial.run.take_scene().floor == Approx(-0.3));

  const Playthrough dropped(trial.package,
                            PlayStart::at_camera({.target = {0, 0, -0.1}, .yaw = 90, .pitch = 90, .distance = 300}));
  CHECK(dropped.character().feet().y == Approx(3));
  CHECK(glm::distance(dropped.aim().direction, glm::dvec3(-1, 0, 0)) < 1e-9);
  CHECK(PlayStart::before(*trial.package).at.z == Approx(10));
}

TEST_CASE("each weapon fires as the level says") {
  Trial trial(
      R"("weapons": {"rifle": {"rate": 7}, "shotgun": {"pellets": 5}, "grenade": {"fuse": 1.5, "radius": 1e-9}})");
  trial.use(WeaponKind::rifle, 2);
  CHECK(trial.run.recording().actions() == 14);
  CHECK(trial.removed() >= 14);
  trial.run.reset();
  CHECK(trial.removed() == 0);
  trial.use(WeaponKind::shotgun, 2);
  CHECK(trial.run.recording().actions() == 5);

  trial.run.reset();
  trial.use(WeaponKind::grenade, 0.3);
  CHECK(trial.run.recording().actions() == 0);
  trial.hold({}, 0.3);
  const BlastStep blast = std::get<BlastStep>(trial.run.recording().scenario().at(0));
  CHECK(blast.at.y < 0.2);
  CHECK((blast.at.z > 0 && blast.at.z < 3));

  trial.run.weapon = WeaponKind::charge;
  CHECK(trial.run.can_fire());
  trial.run.turn({180, 0});
  CHECK_FALSE(trial.run.can_fire());
}

TEST_CASE("a recorded run replays to the same voxels, debris and all, and its tests pass") {
  Trial trial;
  Playthrough& run = trial.run;
  run.turn({90, 0});
  trial.use(WeaponKind::shotgun, 0.1);
  trial.use(WeaponKind::rifle, 1.5);
  trial.use(WeaponKind::grenade, 0.1);
  run.turn({-135, 0});
  REQUIRE(run.expect_solid());
  run.turn({45, 0});
  trial.use(WeaponKind::charge, 1);
  for (int ticks = 0; ticks < 300 && run.character().feet().z > -0.1; ++ticks) run.tick({.walk = {0, 1}});
  run.expect_empty();
  trial.hold({.walk = {0, 1}}, 1);
  CHECK(run.character().feet().z < -2);
  trial.hold({}, 6);
  CHECK(run.world().state()->debris_made > 0);
  CHECK(run.take_errors().empty());
  REQUIRE(run.save_scenario(trial.bench.folder / "run.json"));

  REQUIRE(bake_package(trial.bench.document.level(), trial.bench.document.path(), trial.bench.folder / "a.bricks"));
  World world(open_state(trial.bench.folder / "a.bricks").value());
  Player player(world);
  const Scenario scenario = read_json(trial.bench.folder / "run.json").and_then(read_scenario).value();
  int held = 0;
  for (const Step& step : scenario.steps) {
    const StepResult result = player.play(step).value();
    if (const auto* verdict = std::get_if<Verdict>(&result)) held += verdict->ok ? 1 : 0;
  }
  CHECK(held == 2);
  CHECK(world.state()->ledger.hash() == run.world().state()->ledger.hash());

  run.reset();
  CHECK(run.recording().expectations()[0].holds);
  CHECK_FALSE(run.recording().expectations()[1].holds);
  CHECK(readout_of(run, {}).back().back().value == "1 of 2");
}

TEST_CASE("a scene is news only while something stirs, and brings each burst once") {
  Trial trial;
  const auto watch = [&](double seconds) {
    trial.hold({}, seconds);
    return trial.run.take_scene().bursts.size();
  };
  trial.run.tick({.fire = true});
  CHECK(watch(1) == 1);
  CHECK(trial.run.has_news());
  CHECK(watch(3) == 0);
  CHECK_FALSE(trial.run.has_news());
  trial.run.turn({1, 0});
  CHECK(trial.run.has_news());
}
