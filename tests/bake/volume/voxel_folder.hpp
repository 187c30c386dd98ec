#pragma once

#include "tests/bake/compose/baked.hpp"
#include "tests/bake/scene/level_folder.hpp"
#include "tests/bake/voxelize/voxel_set.hpp"
#include "tests/fixtures/vox_bytes.hpp"

namespace brickyard::test {

/// For each voxel, its material's name and its colour.
using NamedVoxels = std::map<VoxelCoord, std::pair<std::string, std::uint32_t>>;

inline NamedVoxels named_voxels(const Scene& scene) {
  NamedVoxels named;
  for (const auto& [at, voxel] : Baked(scene).voxels)
    named.emplace_hint(named.end(), at,
                       std::pair(scene.catalog.materials[voxel.look.material].name, voxel.look.color.rrggbb()));
  return named;
}

inline VoxelSet places_of(const NamedVoxels& voxels) {
  VoxelSet places;
  for (const auto& entry : voxels) places.insert(places.end(), entry.first);
  return places;
}

class VoxelFolder : public LevelFolder {
 public:
  [[nodiscard]] static std::string asset(const std::string& name, const std::string& keys = {}) {
    return R"({"type": "asset", "source": ")" + name + "\"," + keys + "},";
  }
  [[nodiscard]] NamedVoxels baked(const std::string& name, const std::string& keys = {}) const {
    return named_voxels(scene(asset(name, keys)));
  }
  /// The message for a file alone.
  [[nodiscard]] std::string verdict_on(const std::string& name, std::string_view content) const {
    const Result<Scene> loaded = load_scene(write(name, content));
    return loaded ? "accepted" : loaded.error().message;
  }
};

}  // namespace brickyard::test
