#include <tbb/task_arena.h>

#include "bake/compose/bake.hpp"
#include "bake/scene/load.hpp"
#include "tests/bench/bench.hpp"

namespace brickyard::bench {
namespace {

struct TerrainCost {
  double seconds = 0;
  Totals totals;
};

/// A whole bake into memory, on one thread.
Result<TerrainCost> bake_terrain(const Scenes& scenes, const std::string& voxel_size, const std::string& keys) {
  const std::filesystem::path path = scenes.scratch("terrain.level.json");
  BY_CHECK(write_file(path, bytes_of(R"({"format": 1, "voxel_size": )" + voxel_size +
                                     R"(, "objects": [{"type": "terrain")" + keys + "}]}")));
  BY_TRY(const Scene scene, load_scene(path));
  Result<BakeReport> baked;
  const auto run = [&] {
    MemorySink sink;
    baked = bake(scene, sink);
  };
  const double seconds = tbb::task_arena(1).execute([&] { return best_seconds(2, run); });
  BY_CHECK(baked);
  return TerrainCost{seconds, baked->package.info.totals};
}

Result<> measure_terrain(Scenes& scenes, Report& report) {
  BY_TRY(const TerrainCost bare, bake_terrain(scenes, "0.05", ""));
  report.figure("bare, 5 cm", "bake", bare.seconds, "s", at_most(3));
  BY_TRY(const TerrainCost blocks, bake_terrain(scenes, "1", R"(, "size": [512, 96, 512])"));
  report.figure("512 m, 1 m", "bake", blocks.seconds, "s", at_most(3));

  const std::string hills = R"(, "wavelength": 140, "caves": {"width": 0}, "water": {"level": 0}, )";
  BY_TRY(const TerrainCost shallow, bake_terrain(scenes, "1", hills + R"("size": [512, 64, 512], "base": 16)"));
  BY_TRY(const TerrainCost deep, bake_terrain(scenes, "1", hills + R"("size": [512, 1088, 512], "base": 1040)"));
  report.figure("512 m, 1 m", "a chunk at the surface",
                1e3 * shallow.seconds / static_cast<double>(shallow.totals.chunks), "ms");
  report.figure(
      "512 m, 1 m", "a chunk of rock under it",
      1e3 * (deep.seconds - shallow.seconds) / static_cast<double>(deep.totals.chunks - shallow.totals.chunks), "ms",
      at_most(1));
  return {};
}

const Registration terrain_registration("terrain", "Bakes terrains at 5 cm and at 1 m", measure_terrain);

}  // namespace
}  // namespace brickyard::bench
