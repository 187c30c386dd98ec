#include <fmt/core.h>

#include "tests/bench/bench.hpp"
#include "tests/bench/heap.hpp"
#include "tests/fixtures/random_worlds.hpp"
#include "tests/runtime/support/plain_world.hpp"

namespace brickyard::bench {
namespace {

constexpr int soak_rounds = 100, commands_a_round = 10'000, commands_a_frame = 50, checked_commands = 10;

/// Follows some commands with a flood of every voxel, and counts the pieces that they cut loose.
Result<std::size_t> check_against_flood(World& world, const test::Scaffold& scaffold, test::Dice& dice) {
  const auto differs = [&](std::string_view what) {
    return damaged(fmt::format("after {} commands, {} from the flood's", world.state()->commands, what));
  };
  test::PlainWorld plain({.grid = test::whole_grid(*world.state())});
  std::size_t detached = 0;
  for (int step = 0; step < checked_commands; ++step) {
    const Command command = scaffold.random_command(dice);
    const Outcome outcome = test::apply(world, command);
    std::set<test::Cells> pieces;
    for (const auto& piece : outcome.detached) pieces.insert(test::cells_of(piece->grid()));
    if (pieces != plain.follow(command, outcome)) return differs("the pieces differ");
    detached += pieces.size();
  }
  const test::Cells left = test::cells_of(test::whole_grid(*world.state()));
  if (left != plain.cells() || left.size() != world.state()->ledger.voxels()) return differs("the voxels differ");
  return detached;
}

Result<> measure_soak(Scenes& /*scenes*/, Report& report) {
  test::Dice dice(1);
  const test::Scaffold scaffold(dice, 100);
  World world(scaffold.builder().state(), {.resident_budget = 20'000, .changed_budget = 20'000});
  BY_CHECK(world.set_viewers({{{0, 0, 0}, 5}}));
  const double heap_before = heap_megabytes(), start = thread_seconds();
  std::array<double, 2> peaks{};
  std::size_t checked_pieces = 0;
  for (int round = 0; round < soak_rounds; ++round) {
    for (int frame = 0; frame < commands_a_round / commands_a_frame; ++frame) {
      for (const auto& piece : world.state()->debris) BY_CHECK(world.submit(Discard{piece->id}));
      for (int i = 0; i < commands_a_frame; ++i) BY_CHECK(world.submit(scaffold.random_command(dice)));
      for (const Outcome& outcome : world.finish().outcomes) {
        if (outcome.error) return fail(*outcome.error);
      }
    }
    BY_TRY(const std::size_t pieces, check_against_flood(world, scaffold, dice));
    checked_pieces += pieces;
    double& peak = peaks[2 * round / soak_rounds];
    peak = std::max(peak, heap_megabytes() - heap_before);
  }
  report.figure("scaffold", "commands, with discards", static_cast<double>(world.state()->commands) / 1e6, "million");
  report.figure("scaffold", "  in", thread_seconds() - start, "s");
  report.figure("scaffold", "pieces that came loose", static_cast<double>(world.state()->debris_made), "");
  report.figure("scaffold", "  of which a flood checked", static_cast<double>(checked_pieces), "", at_least(1));
  report.figure("scaffold", "most memory in the first half", peaks[0], "MB");
  report.figure("scaffold", "  in the second, times that", peaks[1] / peaks[0], "x", at_most(1.2));
  return {};
}

const Registration soak_benchmark("soak", "A million random commands in 40 kB, checked against a flood", measure_soak);

}  // namespace
}  // namespace brickyard::bench
