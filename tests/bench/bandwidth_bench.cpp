// What the memory can deliver to one thread, and how long a bake would take if nothing else held it back.

#include <cstring>
#include <numeric>
#include <random>

#include "runtime/save/save.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/heap.hpp"

namespace brickyard::bench {
namespace {

struct alignas(64) CacheLine {
  std::uint32_t next = 0;
};

/// A gibibyte, which no cache holds.
constexpr std::uint32_t line_count = 1U << 24;

struct MemorySpeed {
  double bytes_written_a_second = 0;
  double seconds_a_line = 0;          ///< Of lines at random places, many at once.
  double seconds_a_chained_line = 0;  ///< The same where each line names the next, as a ray's do.
};

MemorySpeed measure_memory() {
  std::vector<CacheLine> lines(line_count);
  const double writing =
      best_seconds(3, [&] { std::memset(static_cast<void*>(lines.data()), 1, sizeof(CacheLine) * line_count); });

  std::vector<std::uint32_t> order(line_count);
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::shuffle(order, std::minstd_rand(1));
  for (std::uint32_t i = 0; i < line_count; ++i) lines[order[i]].next = order[(i + 1) % line_count];

  [[maybe_unused]] volatile std::uint32_t kept = 0;
  const double scattered = best_seconds(3, [&] {
    std::uint32_t sum = 0;
    for (const std::uint32_t line : order) sum += lines[line].next;
    kept = sum;
  });
  constexpr std::uint32_t chain = line_count / 8;
  const double chained = best_seconds(3, [&] {
    std::uint32_t line = kept % line_count;
    for (std::uint32_t step = 0; step < chain; ++step) line = lines[line].next;
    kept = line;
  });
  return {sizeof(CacheLine) * line_count / writing, scattered / line_count, chained / chain};
}

Result<> measure_bandwidth(Scenes& scenes, Report& report) {
  const MemorySpeed speed = measure_memory();
  report.figure("memory", "Writing in order", speed.bytes_written_a_second / 1e9, "GB/s");
  report.figure("memory", "Reading a line of 64 bytes at a random place", speed.seconds_a_line * 1e9, "ns");
  report.figure("memory", "  where each names the next", speed.seconds_a_chained_line * 1e9, "ns");

  for (const std::string& name : scenes.subjects({"tower", "tilted", "sphere"})) {
    BY_TRY(const auto input, scenes.input(name));
    BY_TRY(const auto package, scenes.package(name));
    BY_TRY(const WorldState state, open_state(package));
    const double before = heap_megabytes();
    BY_TRY(const Grid grid, state.ledger.read_all());
    const double bytes = (heap_megabytes() - before) * 1e6 +
                         static_cast<double>(std::filesystem::file_size(input) + std::filesystem::file_size(package));
    report.figure(name, "Its file, its bricks and its package", bytes / 1e6, "MB");
    report.figure(name, "  moving those once", bytes / speed.bytes_written_a_second * 1e3, "ms");
  }
  return {};
}

const Registration bandwidth_entry("bandwidth", "The limit that the memory sets", measure_bandwidth);

}  // namespace
}  // namespace brickyard::bench
