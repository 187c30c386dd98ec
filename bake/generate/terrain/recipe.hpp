#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include <glm/glm.hpp>

#include "formats/image/image.hpp"
#include "formats/io/hash.hpp"

namespace brickyard {

struct TerrainObject;

/// Where a terrain's list of materials has each. Those of the layers follow, and then those of the plants.
namespace terrain_slot {
enum : std::size_t { rock, water, bed, shore, cliff, snow, first_layer };
}

/// A terrain's keys with every length worked out, and with no name or path.
struct TerrainRecipe {
  /// In metres.
  struct Shape {
    std::uint32_t seed = 0;
    int octaves = 1;
    glm::dvec3 size{1};
    double base = 0, wavelength = 1, roughness = 0;
    double water_level = 0, bank = 0, shore_height = 0, cliff_slope = 0, snow_level = 0;
    double cave_width = 0, cave_spacing = 1, cave_openings = 0;
  };
  struct Plant {
    std::uint64_t grounds = 0;  ///< A bit for each slot on whose material it stands.
    double cover = 0, height = 0;
  };
  struct Prefab {
    std::uint64_t grounds = 0;
    double spacing = 1;
    glm::ivec2 sites{0};
  };

  Shape shape;
  std::shared_ptr<const HeightMap> height_map;  ///< Null for noise.
  std::vector<double> layers;                   ///< The thickness of each.
  std::vector<Plant> plants;
  std::vector<Prefab> prefabs;

  [[nodiscard]] std::size_t first_plant_slot() const { return terrain_slot::first_layer + layers.size(); }
  /// The same for two that exist together and make the same voxels from one height map in memory.
  [[nodiscard]] Hash fingerprint() const;
};

struct ResolvedTerrain {
  TerrainRecipe recipe;
  std::vector<MaterialId> materials;  ///< By slot.
};

[[nodiscard]] ResolvedTerrain resolve_terrain(const TerrainObject& keys, std::shared_ptr<const HeightMap> height_map,
                                              MaterialId rock,
                                              const std::function<MaterialId(std::string_view)>& named);

}  // namespace brickyard
