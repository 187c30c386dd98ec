#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/glm.hpp>

#include "formats/level/file_reference.hpp"
#include "formats/level/layer.hpp"

// Lengths are metres, and levels count from the terrain's underside. A length that is not given follows from the
// terrain's size. docs/terrain.md describes each key.

namespace brickyard {

struct TerrainWater {
  std::optional<double> level;  ///< 0 for no water.
  std::optional<double> bank;   ///< How wide the slope is that holds the water at the terrain's edges.
  std::string material = "water";
  std::string bed = "gravel";
  bool operator==(const TerrainWater&) const = default;
};

struct TerrainShore {
  std::optional<double> height;  ///< How far it reaches above the water, and below.
  std::string material = "sand";
  bool operator==(const TerrainShore&) const = default;
};

struct TerrainCliffs {
  double slope = 1.2;    ///< Rise over run. Steeper ground has no soil.
  std::string material;  ///< Empty for the terrain's.
  bool operator==(const TerrainCliffs&) const = default;
};

struct TerrainSnow {
  std::optional<double> level;
  std::string material = "snow";
  bool operator==(const TerrainSnow&) const = default;
};

struct TerrainCaves {
  std::optional<double> width;  ///< 0 for no caves.
  std::optional<double> spacing;
  double openings = 0.25;  ///< The share of the surface through which they may break.
  bool operator==(const TerrainCaves&) const = default;
};

struct TerrainPlant {
  std::string material = "weed";
  std::string ground;   ///< Empty for the material of the first layer.
  double cover = 0.05;  ///< The share of that ground's voxels that have one.
  double height = 0.25;
  bool operator==(const TerrainPlant&) const = default;
};

/// A prefab that is scattered over the terrain, such as a tree.
struct TerrainPrefab {
  static constexpr double sites_limit = 100'000;

  FileReference source;
  std::string ground;  ///< Empty for the material of the first layer.
  double spacing = 8;

  /// How many places there are for it, along x and z.
  [[nodiscard]] glm::dvec2 sites(glm::dvec3 size) const { return glm::ceil(glm::dvec2(size.x, size.z) / spacing); }
  bool operator==(const TerrainPrefab&) const = default;
};

struct TerrainObject {
  /// What lies under the layers, if the object names no material.
  static constexpr std::string_view rock = "stone";
  /// Of each list.
  static constexpr std::size_t entries_limit = 16;

  int seed = 0;
  glm::dvec3 size{32, 12, 32};
  std::optional<FileReference> height_map;  ///< It takes the place of the noise.
  std::optional<double> base;               ///< The level of the lowest ground.
  std::optional<double> wavelength;
  int octaves = 5;
  double roughness = 0.45;
  Layers layers{{0.15, "grass"}, {0.85, "soil"}};
  TerrainWater water;
  TerrainShore shore;
  TerrainCliffs cliffs;
  TerrainSnow snow;
  TerrainCaves caves;
  std::vector<TerrainPlant> plants{{}, {.material = "flower", .cover = 0.004, .height = 0.2}};
  std::vector<TerrainPrefab> prefabs;

  void for_each_file(const auto& visit) {
    if (height_map) visit(*height_map);
    for (TerrainPrefab& prefab : prefabs) visit(prefab.source);
  }
  bool operator==(const TerrainObject&) const = default;
};

}  // namespace brickyard
