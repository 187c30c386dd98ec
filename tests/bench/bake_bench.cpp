#include <fstream>
#include <map>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include "bake/compose/plan.hpp"
#include "bake/compose/stopwatch.hpp"
#include "bake/scene/load.hpp"
#include "bake/voxelize/voxelizer.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/openvdb_peer.hpp"

namespace brickyard::bench {
namespace {

namespace fs = std::filesystem;

std::optional<Target> target_for(const std::string& scene, const std::map<std::string, double>& ratios) {
  const auto found = ratios.find(scene);
  return found == ratios.end() ? std::nullopt : std::optional(at_least(found->second));
}

/// From triangles in memory to the occupancy of every chunk: welding, parts, bins and all three rules.
Result<double> voxelize_seconds(const Scene& scene) {
  Result<> outcome;
  const auto voxelizer = std::make_unique<Voxelizer>();
  const auto voxelize = [&]() -> Result<> {
    BY_TRY(const Plan plan, make_plan(scene));
    ChunkRows rows;
    ChunkMask bricks;
    for (const Plan::Job& job : plan.jobs) {
      for (const std::uint32_t step : plan.steps_of(job)) {
        if (!voxelizer->voxelize(*plan.mesh(step), job.chunk)) continue;
        voxelizer->kept().copy_own(voxelizer->region(), rows);
        to_bricks(rows, bricks);
      }
    }
    return {};
  };
  const double seconds = tbb::task_arena(1).execute([&] { return best_seconds(3, [&] { outcome = voxelize(); }); });
  BY_CHECK(outcome);
  return seconds;
}

struct Cost {
  double seconds = HUGE_VAL, megabytes = 0;
};

/// Runs `brickyard bake` as a user would, and gives the least time and the most memory. GNU time reads the memory,
/// since a child of this large process would start with this one's peak.
Result<Cost> run_bake(const Scenes& scenes, const fs::path& input, int threads, int runs) {
  const fs::path program = fs::read_symlink("/proc/self/exe").replace_filename("brickyard"),
                 peak = scenes.scratch("peak.txt");
  std::vector<std::string> words = {"time",      "-f",
                                    "%M",        "-o",
                                    peak,        program,
                                    "bake",      input,
                                    "-o",        scenes.scratch("timed.bricks"),
                                    "--threads", std::to_string(threads)};
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  Cost cost;
  for (int run = 0; run < runs; ++run) {
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
      posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", O_WRONLY, 0);
    Stopwatch watch;
    pid_t child = 0;
    int status = -1;
    if (posix_spawnp(&child, "time", &quiet, nullptr, pointers.data(), environ) == 0) waitpid(child, &status, 0);
    cost.seconds = std::min(cost.seconds, watch.lap());
    posix_spawn_file_actions_destroy(&quiet);
    double kibibytes = 0;
    if (status != 0 || !(std::ifstream(peak) >> kibibytes)) {
      return fail(Fault::machine, input.string() + ": the bake failed, or GNU time is not installed");
    }
    cost.megabytes = std::max(cost.megabytes, kibibytes * 1024 / 1e6);
  }
  return cost;
}

Result<> measure_tower(Scenes& scenes, Report& report, const Cost& tower) {
  BY_TRY(const fs::path towers, scenes.input("towers"));
  BY_TRY(const Cost large, run_bake(scenes, towers, 2, 1));
  report.figure("towers", "peak memory, two threads", large.megabytes, "MB", at_most(500));
  report.figure("towers", "  against one tower", large.megabytes / tower.megabytes, "x", at_most(2));
  BY_TRY(const auto package, Package::open(scenes.scratch("tower.bricks")));
  BY_TRY(const std::uint64_t vdb, zipped_vdb_bytes(*package, scenes.scratch("tower.vdb")));
  report.figure("tower", "the same voxels as a zipped .vdb", static_cast<double>(vdb) / 1e6, "MB");
  report.figure("tower", "  the package is smaller by",
                static_cast<double>(vdb) / static_cast<double>(package->bytes()), "x", at_least(25));
  return {};
}

Result<> measure(const std::string& name, Scenes& scenes, Report& report) {
  BY_TRY(const fs::path input, scenes.input(name));
  BY_TRY(const fs::path baked, scenes.package(name));
  BY_TRY(const auto package, Package::open(baked));
  report.figure(name, "voxels", static_cast<double>(package->info().totals.voxels) / 1e6, "million");
  report.figure(name, "package", static_cast<double>(package->bytes()) / 1e6, "MB");

  BY_TRY(const Scene scene, load_scene(input));
  // A machine's speed drifts, so they take turns while that is quick, and each counts at its best.
  double peer = HUGE_VAL, stage = HUGE_VAL;
  Cost one;
  for (double spent = 0; spent < 25;) {
    const double seconds = level_set_seconds(scene);
    BY_TRY(const Cost cost, run_bake(scenes, input, 1, 3));
    BY_TRY(const double voxelizing, voxelize_seconds(scene));
    peer = std::min(peer, seconds);
    stage = std::min(stage, voxelizing);
    one.seconds = std::min(one.seconds, cost.seconds);
    spent += seconds + 3 * cost.seconds;
  }
  report.figure(name, "OpenVDB meshToLevelSet", peer, "s");
  report.figure(name, "voxelize stage", stage, "s");
  report.figure(name, "  faster than OpenVDB by", peer / stage, "x",
                target_for(name, {{"tower", 100}, {"tilted", 30}, {"sponza", 30}, {"sphere", 20}}));
  report.figure(name, "whole bake command", one.seconds, "s");
  report.figure(name, "  faster than OpenVDB by", peer / one.seconds, "x",
                target_for(name, {{"tower", 50}, {"sponza", 15}}));
  BY_TRY(const Cost two, run_bake(scenes, input, 2, 1));
  report.figure(name, "peak memory, two threads", two.megabytes, "MB",
                name == "tower" ? std::optional(at_most(250)) : std::nullopt);
  return name == "tower" ? measure_tower(scenes, report, two) : Result<>();
}

/// One thread and several take turns, so that a slow spell of the machine falls on both.
Result<> measure_threads(const std::string& name, Scenes& scenes, Report& report) {
  BY_TRY(const fs::path input, scenes.input(name));
  for (int threads = 2; threads <= static_cast<int>(std::thread::hardware_concurrency()); threads *= 2) {
    std::vector<double> ratios;
    for (double spent = 0; ratios.size() < 3 || spent < 10;) {
      BY_TRY(const Cost one, run_bake(scenes, input, 1, 1));
      BY_TRY(const Cost many, run_bake(scenes, input, threads, 1));
      ratios.push_back(one.seconds / many.seconds);
      spent += one.seconds + many.seconds;
    }
    std::ranges::sort(ratios);
    report.figure(name, std::to_string(threads) + " threads are faster by, in the median", ratios[ratios.size() / 2],
                  "x", threads == 2 ? target_for(name, {{"tower", 1.7}, {"tilted", 1.7}}) : std::nullopt);
  }
  return {};
}

Result<> measure_dungeon(Scenes& scenes, Report& report) {
  BY_TRY(const fs::path input, scenes.input("dungeon"));
  BY_TRY(const Cost cost, run_bake(scenes, input, 2, 3));
  report.figure("dungeon", "whole bake command, two threads", cost.seconds, "s", at_most(2));
  Result<Scene> scene;
  const double unfolding = best_seconds(10, [&] { scene = load_scene(input); });
  BY_CHECK(scene);
  report.figure("dungeon", "unfolding it, as the editor does at a pause", unfolding * 1e3, "ms", at_most(20));
  return {};
}

template <auto Measure>
Result<> on_each_mesh(Scenes& scenes, Report& report) {
  for (const std::string& name : scenes.subjects({"tower", "tilted", "sphere"}))
    BY_CHECK(Measure(name, scenes, report));
  return {};
}

const Registration bake_benchmark("bake", "Voxelizing and baking, beside OpenVDB", on_each_mesh<measure>);
const Registration dungeon_benchmark("dungeon", "A generated dungeon of three floors", measure_dungeon);
const Registration threads_benchmark("threads", "The bake on more threads", on_each_mesh<measure_threads>);

}  // namespace
}  // namespace brickyard::bench
