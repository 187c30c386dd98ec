#include <thread>

#include "runtime/save/save.hpp"
#include "runtime/world/world.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/heap.hpp"

namespace brickyard::bench {
namespace {

using namespace std::chrono_literals;

Result<> measure_town(Scenes& scenes, Report& report) {
  BY_TRY(const auto path, scenes.package("town"));
  const double before = heap_megabytes();
  BY_TRY(const WorldState state, open_state(path));
  World world(state);
  static_cast<void>(world.pin(state.ledger.bounds()));
  const double seconds = best_seconds(1, [&] { world.finish(); });
  const double resident = heap_megabytes() - before;
  const glm::dvec3 size = state.ledger.bounds().size();
  report.figure("town", "All of it resident", resident, "MB");
  report.figure("town", "Below a dense array of one byte a cell", size.x * size.y * size.z / 1e6 / resident, "x",
                at_least(20));
  report.figure("town", "Loading a chunk", seconds * 1e6 / static_cast<double>(world.memory().resident_chunks), "us");
  return {};
}

struct Lap {
  double megabytes = 0, worst_frame = 0;
};

/// Walks once around the middle of the level, a metre at a time, and sees 60 m far.
Result<Lap> walk_lap(World& world, double margin) {
  const double side = world.state()->ledger.bounds().size().x * world.catalog().voxel_size - 2 * margin;
  Lap lap;
  glm::dvec3 eye(margin, 1.7, margin);
  for (const glm::dvec3 stride : {glm::dvec3(1, 0, 0), {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}) {
    for (int step = 0; step < side; ++step) {
      BY_CHECK(world.set_viewers({{eye += stride, 60}}));
      do {
        lap.worst_frame = std::max(lap.worst_frame, best_seconds(1, [&] { world.update(1ms); }));
        std::this_thread::sleep_for(200us);
      } while (world.busy());
      if (step % 16 == 0) lap.megabytes = std::max(lap.megabytes, heap_megabytes());
    }
  }
  return lap;
}

Result<> measure_walk(Scenes& scenes, Report& report) {
  BY_TRY(const auto path, scenes.package("city"));
  const double before = heap_megabytes();
  BY_TRY(const WorldState state, open_state(path));
  ThreadPool worker(1);
  World world(state, {.tasks = &worker});
  BY_TRY(const Lap first, walk_lap(world, 270));
  BY_TRY(const Lap second, walk_lap(world, 90));
  report.figure("city", "Most memory in a walk of 1 km", first.megabytes - before, "MB");
  report.figure("city", "Most memory in 2.4 km more, through other streets", second.megabytes - before, "MB");
  report.figure("city", "The second, times the first", (second.megabytes - before) / (first.megabytes - before), "x",
                at_most(1.2));
  report.figure("city", "Worst frame, with one worker and a budget of 1 ms",
                std::max(first.worst_frame, second.worst_frame) * 1e3, "ms", at_most(2));
  return {};
}

const Registration memory_entry("memory", "A town of 8 x 8 buildings, wholly resident", measure_town);
const Registration walk_entry("walk", "Streaming through a city ten times as large as the town", measure_walk);

}  // namespace
}  // namespace brickyard::bench
