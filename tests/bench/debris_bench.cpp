#include "bake/compose/bake.hpp"
#include "bake/scene/load.hpp"
#include "runtime/physics/simulation.hpp"
#include "runtime/save/save.hpp"
#include "runtime/world/metres.hpp"
#include "tests/bench/bench.hpp"
#include "tests/bench/heap.hpp"
#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/samples.hpp"

namespace brickyard::bench {
namespace {

constexpr int second = Simulation::ticks_per_second, frames = 60 * second;
constexpr int frames_per_shot = 6, frames_per_grenade = 2 * second;
constexpr std::size_t pieces_wanted = 20;

/// Fires ten rounds a second from inside the house, and throws a grenade every two.
class Firefight {
 public:
  Firefight(Simulation& simulation, const Catalog& catalog)
      : simulation_(simulation), catalog_(catalog), metres_(catalog.voxel_size) {}

  Result<> act(int frame) {
    if (frame % frames_per_shot == 0) {
      const glm::dvec3 from = indoors();
      BY_TRY(const Shot shot, metres_.shot(from, (dice_.one_in(2) ? some_piece() : indoors()) - from, 400));
      BY_CHECK(simulation_.submit(shot));
    }
    if (frame % frames_per_grenade == 0) {
      BY_TRY(const Blast blast, metres_.blast(indoors(), 1.75, 900));
      BY_CHECK(simulation_.submit(blast));
    }
    const PieceCounts counts = simulation_.counts();
    return counts.active + counts.waiting <= pieces_wanted ? drop_lump() : Result<>();
  }

 private:
  glm::dvec3 indoors() { return {dice_.real(0.3, 7.7), dice_.real(0.5, 5.5), dice_.real(0.3, 5.7)}; }

  glm::dvec3 some_piece() {
    const std::span<const PosedPiece> pieces = simulation_.pieces();
    if (pieces.empty()) return indoors();
    const PosedPiece& piece = pieces[dice_.bits() % pieces.size()];
    return piece.pose.to_world(piece.debris->body.centre);
  }

  /// The fight alone leaves too few pieces in motion, so lumps of masonry are made in the air, and chipped loose.
  Result<> drop_lump() {
    BY_TRY(const Point at, metres_.point(indoors()));
    const VoxelBox lump{regrid<0>(at), regrid<0>(at) + dice_.point(3, 8)};
    BY_CHECK(simulation_.submit(Place{lump, catalog_.materials.look(*catalog_.materials.find("brick"))}));
    BY_CHECK(simulation_.submit(Carve{{lump.min, lump.min + glm::ivec3(2)}}));
    return {};
  }

  Simulation& simulation_;
  const Catalog& catalog_;
  Metres metres_;
  test::Dice dice_{1};
};

Result<WorldState> sample_house(Scenes& scenes) {
  BY_TRY(const Scene scene, load_scene(test::samples_folder() / "house/house.level.json"));
  BY_TRY(const auto file, AtomicFile::create(scenes.scratch("house.bricks")));
  BY_CHECK(bake(scene, *file));
  BY_CHECK(file->commit());
  return open_state(scenes.scratch("house.bricks"));
}

Result<> measure_firefight(Scenes& scenes, Report& report) {
  BY_TRY(WorldState start, sample_house(scenes));
  std::vector<double> times(frames);
  std::array<double, 3> megabytes{};  // The most in each third of the minute.
  const double before = heap_megabytes();
  World world(std::move(start));
  BY_CHECK(world.set_viewers({{{4, 3, 3}, 30}}));
  Simulation simulation(world);
  simulation.finish();
  Firefight fight(simulation, world.catalog());
  std::size_t active = 0;
  for (int frame = 0; frame < frames; ++frame) {
    const double began = thread_seconds();
    BY_CHECK(fight.act(frame));
    simulation.tick();
    times[frame] = (thread_seconds() - began) * 1e3;
    active += simulation.counts().active;
    double& most = megabytes[frame * megabytes.size() / frames];
    if (frame % frames_per_shot == 0) most = std::max(most, heap_megabytes() - before);
  }
  std::ranges::sort(times);
  report.figure("house", "Active pieces, on average", static_cast<double>(active) / frames, "", at_least(19));
  report.figure("house", "Median frame, with all commands on its thread", times[frames / 2], "ms");
  report.figure("house", "99th percentile", times[frames * 99 / 100], "ms", at_most(1000.0 / second / 4));
  report.figure("house", "Worst frame", times.back(), "ms");
  report.figure("house", "Most memory from 20 to 40 s", megabytes[1], "MB");
  report.figure("house", "Most memory from 40 to 60 s, times that", megabytes[2] / megabytes[1], "x", at_most(1.2));
  return {};
}

const Registration entry("debris", "A minute of automatic fire and grenades in the sample house", measure_firefight);

}  // namespace
}  // namespace brickyard::bench
