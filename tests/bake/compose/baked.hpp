#pragma once

#include <map>
#include <string>

#include "bake/compose/bake.hpp"
#include "formats/package/package.hpp"

namespace brickyard::test {

/// A scene whose metres are voxels, with the built-in materials and no ground.
[[nodiscard]] Scene unit_scene();
Placement& place(Scene& scene, Mesh mesh, std::string_view material = default_material,
                 Operation operation = Operation::add);
Placement& place(Scene& scene, const VoxelBox& box, std::string_view material = default_material,
                 Operation operation = Operation::add);

/// There are so many even on a machine with fewer cores.
[[nodiscard]] Bytes package_on_threads(const Scene& scene, int threads);

/// A scene's package, read back whole.
struct Baked {
  BakeReport report;
  Bytes bytes;
  std::map<VoxelCoord, Voxel> voxels;
  std::map<std::pair<VoxelCoord, Face>, Look> veneers;

  explicit Baked(const Scene& scene);
};

}  // namespace brickyard::test
