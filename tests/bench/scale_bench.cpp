#include <fmt/core.h>

#include "formats/io/sink.hpp"
#include "formats/package/package.hpp"
#include "tests/bench/bench.hpp"
#include "tests/limits/program.hpp"

namespace brickyard::bench {
namespace {

/// A bake holds its objects and the index of its chunks, and none of its voxels. The city has ten times the objects, so
/// the target is a share of a small build machine, and not a multiple of the town's memory.
constexpr double bake_megabytes_allowed = 250;

/// What the commands take for one scene, each in a process of its own and on one thread.
struct Footprint {
  double seconds_a_building = 0;
  double play_megabytes = 0;
};

Result<test::ProgramRun> run_well(const Scenes& scenes, const std::string& words) {
  test::ProgramRun run = test::run_measured(words, scenes.scratch(""));
  if (run.status != 0) return fail(Fault::machine, fmt::format("`brickyard {}` failed: {}", words, run.messages));
  return run;
}

/// Streams in the surroundings of a corner of a building, at each end of the scene, and blasts it.
std::string far_apart_blasts(int buildings_a_side) {
  std::string steps;
  for (const double at : {5.0, 5.0 + 30 * (buildings_a_side - 1)}) {
    steps += fmt::format(R"({{"op": "viewer", "at": [{0}, 2, {0}], "radius": 50}},
                            {{"op": "blast", "at": [{0}, 1.5, {0}], "radius": 3, "power": 5000}},)",
                         at);
  }
  return R"({"format": 1, "steps": [)" + steps + "]}";
}

Result<Footprint> footprint_of(const std::string& name, int buildings_a_side, Scenes& scenes, Report& report) {
  BY_TRY(const std::filesystem::path level, scenes.input(name));
  BY_CHECK(write_file(scenes.scratch("blasts.json"), bytes_of(far_apart_blasts(buildings_a_side))));
  BY_TRY(const auto bake, run_well(scenes, fmt::format("bake '{}' -o {}.bricks --threads 1", level.string(), name)));
  BY_TRY(const auto info, run_well(scenes, fmt::format("info {}.bricks", name)));
  BY_TRY(const auto play, run_well(scenes, fmt::format("play {}.bricks blasts.json --threads 1", name)));
  BY_TRY(const auto package, Package::open(scenes.scratch(name + ".bricks")));
  const double buildings = buildings_a_side * buildings_a_side;
  const Footprint footprint{bake.seconds / buildings, play.peak_bytes / 1e6};
  report.figure(name, "voxels", static_cast<double>(package->info().totals.voxels) / 1e6, "million");
  report.figure(name, "bake: processor time", bake.seconds, "s");
  report.figure(name, "  for a building", footprint.seconds_a_building * 1e3, "ms");
  report.figure(name, "bake: peak memory", bake.peak_bytes / 1e6, "MB", at_most(bake_megabytes_allowed));
  report.figure(name, "info: peak memory", info.peak_bytes / 1e6, "MB");
  report.figure(name, "play, two blasts far apart: peak memory", footprint.play_megabytes, "MB");
  return footprint;
}

Result<> measure_scale(Scenes& scenes, Report& report) {
  BY_TRY(const Footprint town, footprint_of("town", 8, scenes, report));
  BY_TRY(const Footprint city, footprint_of("city", 26, scenes, report));
  report.figure("city", "bake: time for a building, times the town's",
                city.seconds_a_building / town.seconds_a_building, "x", at_most(1.2));
  report.figure("city", "play: peak memory, times the town's", city.play_megabytes / town.play_megabytes, "x",
                at_most(1.5));
  return {};
}

const Registration scale_benchmark("scale", "The time and memory of bake, info and play, at ten times the town",
                                   measure_scale);

}  // namespace
}  // namespace brickyard::bench
