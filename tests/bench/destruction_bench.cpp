#include <thread>

#include "runtime/damage/blast.hpp"
#include "runtime/query/ray.hpp"
#include "runtime/save/save.hpp"
#include "tests/bench/bench.hpp"
#include "tests/fixtures/grids.hpp"
#include "tests/fixtures/random_voxels.hpp"
#include "tests/fixtures/worlds.hpp"

namespace brickyard::bench {
namespace {

using namespace std::chrono_literals;

constexpr int grenade_radius = 60;
constexpr Duration frame_budget = 2ms;

/// Grenades of 3 m radius, each in the air just above a surface.
std::vector<Blast> grenades(const Grid& grid, int count) {
  test::Dice dice(3);
  std::vector<Blast> blasts;
  while (std::ssize(blasts) < count) {
    const VoxelCoord from = grid.bounds().min + dice.point(0, 1 << 20) % grid.bounds().size();
    const RayHit hit = cast_ray(grid, {glm::dvec3(from.vec()) + 0.5, {0, -1, 0}});
    if (!hit || hit.distance < 4) continue;
    blasts.push_back({test::middle(hit.voxel + glm::ivec3(0, 3, 0)), grenade_radius * points_per_voxel,
                      1500 * power_unit, static_cast<std::uint32_t>(blasts.size())});
  }
  return blasts;
}

/// Steel around a blast, for it to cast shadows: four posts and a plate.
std::vector<VoxelBox> steelwork(VoxelCoord centre) {
  std::vector<VoxelBox> boxes = {{{12, -10, -20}, {13, 30, 20}}};
  for (const int x : {-25, 25}) {
    for (const int z : {-25, 25}) boxes.push_back({{x, -40, z}, {x + 4, 40, z + 4}});
  }
  for (VoxelBox& box : boxes) box = box.moved(centre.vec());
  return boxes;
}

/// The usual way, at its best: its rays meet only a grid of the occluders, and it changes no voxel.
std::size_t count_lit_by_rays(Draft& draft, const Grid& occluders, VoxelCoord centre) {
  std::size_t lit = 0;
  draft.for_each_brick(voxels_of(centre).grown(grenade_radius), [&](BrickCoord at) {
    draft.brick(at).occupancy().for_each([&](int cell) {
      const glm::dvec3 way = first_voxel(at) + offset_of(cell) - centre;
      if (glm::dot(way, way) >= grenade_radius * grenade_radius) return;
      lit += any_hit(occluders, {glm::dvec3(centre.vec()) + 0.5, way, 1}) == RayOutcome::miss ? 1 : 0;
    });
  });
  return lit;
}

Result<> measure_blasts(const std::string& scene, const WorldState& untouched, const Grid& grid, Report& report) {
  constexpr int count = 12, runs = 5;
  const Catalog& catalog = untouched.ledger.package().catalog();
  const std::optional<MaterialId> steel = catalog.materials.find("steel");
  if (!steel) return bad_input(scene + " has no steel");
  const Rules rules(catalog);
  const Strengths strengths(catalog);
  double cubemap = 0, ours = 0, rays = 0, command = 0;
  for (const Blast& blast : grenades(grid, count)) {
    WorldState state = untouched;
    Grid occluders;
    for (const VoxelBox& box : steelwork(regrid<0>(blast.at))) {
      Effects effects;
      rules.apply(Place{box, catalog.materials.look(*steel)}, state, effects);
      test::fill(occluders, box, {});
    }
    Draft reader(state.ledger);
    std::size_t lit = 0;
    rays += best_seconds(runs, [&] { lit = count_lit_by_rays(reader, occluders, regrid<0>(blast.at)); });
    cubemap += best_seconds(
        runs, [&] { lit += bake_depths(find_occluders(reader, blast), blast.resolution).clear() ? 0 : 1; });
    ours += best_seconds(runs, [&] {
      Draft draft(state.ledger);
      Demolition demolition(draft);
      explode(demolition, blast, strengths);
    });
    command += best_seconds(runs, [&] {
      WorldState own = state;
      Effects effects;
      rules.apply(blast, own, effects);
    });
  }
  report.figure(scene, "A ray to every voxel", rays / count * 1e3, "ms");
  report.figure(scene, "Cubemap", cubemap / count * 1e3, "ms", at_most(0.5));
  report.figure(scene, "Cubemap, look-ups and damage", ours / count * 1e3, "ms");
  report.figure(scene, "The same, against the rays", rays / ours, "x", at_least(5));
  report.figure(scene, "The whole blast, with support and debris", command / count * 1e3, "ms");
  return {};
}

struct Frames {
  double worst = 0, until_done = 0;
};

/// Submits all commands in one frame of a world that is wholly resident, and runs frames until they are done.
Frames run_frames(const WorldState& state, Tasks* tasks, const std::vector<Command>& commands, Duration budget) {
  Frames best{HUGE_VAL, HUGE_VAL};
  for (int run = 0; run < 3; ++run) {
    World world(state, {.tasks = tasks});
    static_cast<void>(world.pin(state.ledger.bounds()));
    world.finish();
    world.update(budget);
    double worst = 0;
    const auto start = std::chrono::steady_clock::now();
    for (bool first = true; first || world.busy(); first = false) {
      worst = std::max(worst, best_seconds(1, [&] {
                         for (std::size_t next = 0; first && next < commands.size(); ++next)
                           world.submit(commands[next]);
                         world.update(budget);
                       }));
      if (tasks) std::this_thread::sleep_for(1ms);
    }
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    best = {std::min(best.worst, worst), std::min(best.until_done, took.count())};
  }
  return best;
}

Result<> measure_storm(const std::string& scene, const WorldState& state, const Grid& grid, Report& report) {
  ThreadPool worker(1);
  const std::vector<Blast> blasts = grenades(grid, 40);
  const std::vector<Command> storm(blasts.begin(), blasts.end());
  const double at_once = run_frames(state, nullptr, storm, 1h).worst;
  const Frames spread = run_frames(state, &worker, storm, frame_budget);
  report.figure(scene, "40 grenades at once", at_once * 1e3, "ms");
  report.figure(scene, "Worst frame, with one worker", spread.worst * 1e3, "ms", at_most(2));
  report.figure(scene, "The same, against all at once", at_once / spread.worst, "x", at_least(25));
  report.figure(scene, "Worst frame, with no worker", run_frames(state, nullptr, storm, frame_budget).worst * 1e3,
                "ms");

  VoxelBox footing = grid.bounds();
  footing.max.y = footing.min.y + 8;
  const Frames loose = run_frames(state, &worker, {Carve{footing}}, frame_budget);
  report.figure(scene, "Cutting all of it loose: worst frame", loose.worst * 1e3, "ms", at_most(2));
  report.figure(scene, "Cutting all of it loose: until it is debris", loose.until_done * 1e3, "ms");
  return {};
}

template <auto Measure>
Result<> on_each_scene(Scenes& scenes, Report& report) {
  for (const std::string& scene : scenes.subjects({"tower", "tilted"})) {
    BY_TRY(const auto path, scenes.package(scene));
    BY_TRY(const WorldState state, open_state(path));
    BY_TRY(const Grid grid, state.ledger.read_all());
    BY_CHECK(Measure(scene, state, grid, report));
  }
  return {};
}

const Registration blast_entry("blast", "A grenade of 3 m radius among steel", on_each_scene<measure_blasts>);
const Registration storm_entry("storm", "The calling thread's frames under great destruction",
                               on_each_scene<measure_storm>);

}  // namespace
}  // namespace brickyard::bench
