#include <fmt/format.h>

#include "runtime/mesh/mesher.hpp"
#include "runtime/save/save.hpp"
#include "tests/bench/bench.hpp"

namespace brickyard::bench {
namespace {

struct Meshing {
  double milliseconds = 0, triangles = 0;
};

/// Of every section, from the grid to finished quads.
Meshing mesh_all(const Grid& grid, const MaterialTable& materials, MeshMethod method, int level) {
  const std::vector<ChunkCoord> chunks = grid.resident();
  Mesher mesher(materials, {method});
  SectionMesh mesh;
  std::size_t triangles = 0;
  const double seconds = best_seconds(5, [&] {
    triangles = 0;
    for (const ChunkCoord chunk : chunks) {
      for_each_section(chunk, level, [&](const MeshSection& section) {
        mesher.build(grid, section, mesh);
        triangles += mesh.triangles();
      });
    }
  });
  return {seconds * 1e3, static_cast<double>(triangles)};
}

Result<> measure(const std::string& name, Scenes& scenes, Report& report) {
  BY_TRY(const auto path, scenes.package(name));
  BY_TRY(const WorldState state, open_state(path, {}));
  BY_TRY(const Grid grid, state.ledger.read_all());
  const auto mesh = [&](const std::string& what, MeshMethod method, int level) {
    const Meshing meshing = mesh_all(grid, state.ledger.package().catalog().materials, method, level);
    report.figure(name, what, meshing.milliseconds, "ms");
    report.figure(name, "  triangles", meshing.triangles, "");
    return meshing;
  };
  const Meshing faces = mesh("a quad a face, with occlusion", MeshMethod::faces, 0);
  const Meshing greedy = mesh("greedy, with occlusion", MeshMethod::greedy, 0);
  report.figure(name, "  a chunk", greedy.milliseconds * 1e3 / static_cast<double>(grid.resident().size()), "us");
  report.figure(name, "  faster than a quad a face by", faces.milliseconds / greedy.milliseconds, "x");
  report.figure(name, "  fewer triangles by", faces.triangles / greedy.triangles, "x",
                name == "tower" ? std::optional(at_least(25)) : std::nullopt);
  for (int level = 1; level <= coarsest_level; ++level)
    mesh(fmt::format("level of detail {}", level), MeshMethod::greedy, level);
  return {};
}

Result<> run(Scenes& scenes, Report& report) {
  for (const std::string& name : scenes.subjects({"tower", "tilted"})) BY_CHECK(measure(name, scenes, report));
  return {};
}

const Registration mesh_benchmark("mesh", "Greedy meshing, beside a quad for each face", run);

}  // namespace
}  // namespace brickyard::bench
