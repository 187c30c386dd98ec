#pragma once

#include <string>

#include <catch2/catch.hpp>

#include "bake/compose/bake.hpp"
#include "tests/fixtures/worlds.hpp"

namespace brickyard::test {

/// A scene's package, checked and read back whole.
struct BakedLand {
  BakeReport report;
  std::shared_ptr<const Package> package;
  Grid grid;

  explicit BakedLand(const Scene& scene) {
    MemorySink sink;
    report = bake(scene, sink).value();
    package = Package::open(open_memory(sink.take(), "land.bricks")).value();
    REQUIRE(package->verify());
    grid = whole_grid(WorldState(package));
  }

  /// Null for air.
  [[nodiscard]] const Material* material(VoxelCoord at) const {
    const std::optional<Voxel> voxel = grid.voxel(at);
    return voxel ? &package->catalog().materials[voxel->look.material] : nullptr;
  }
  [[nodiscard]] std::string name(VoxelCoord at) const { return material(at) ? material(at)->name : "air"; }
  [[nodiscard]] bool has(VoxelCoord at, Form form) const { return material(at) && material(at)->form == form; }
  /// The first layer above the highest firm voxel.
  [[nodiscard]] int top(int x, int z) const {
    int y = totals().bounds.max.y;
    while (y > totals().bounds.min.y && !has({x, y - 1, z}, Form::cube)) --y;
    return y;
  }
  [[nodiscard]] const Totals& totals() const { return package->info().totals; }
};

}  // namespace brickyard::test
