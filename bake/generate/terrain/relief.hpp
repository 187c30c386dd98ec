#pragma once

#include <memory>
#include <vector>

#include "bake/generate/noise.hpp"
#include "bake/generate/terrain/recipe.hpp"

namespace brickyard {

/// What a terrain's seed is drawn for.
enum class TerrainDraw : std::uint8_t {
  hills,
  borders,
  openings,
  cave_walls,
  cave_floors,
  patches,
  plants,
  woods,
  prefabs
};

/// A terrain as functions of its own space, in metres. It knows nothing of voxels.
class TerrainRelief {
 public:
  /// Each of the first three is positive where the ground is of that kind.
  struct Zones {
    double shore, cliff, snow;
    double opening;  ///< From 0 to 1: how much of a cave may come through the surface.
  };

  explicit TerrainRelief(std::shared_ptr<const TerrainRecipe> recipe);

  [[nodiscard]] const TerrainRecipe& recipe() const { return *recipe_; }
  [[nodiscard]] std::uint32_t seed_for(TerrainDraw draw, std::size_t entry = 0) const {
    return lattice_hash(recipe_->shape.seed, static_cast<int>(draw), static_cast<int>(entry));
  }

  /// `at` is x and z.
  [[nodiscard]] double height(glm::dvec2 at) const;
  /// The size of the smallest features of `height`.
  [[nodiscard]] double grain() const;
  [[nodiscard]] Zones zones(glm::dvec2 at, double height, double slope) const;
  /// Caves follow the lines along which both values are zero. They reach to where the pair is `cave_radius` long.
  [[nodiscard]] glm::dvec2 off_caves(glm::dvec3 at) const;
  [[nodiscard]] double cave_radius() const { return 0.45 * recipe_->shape.cave_width / recipe_->shape.cave_spacing; }
  /// The share of its ground that one of the plants covers here.
  [[nodiscard]] double plant_cover(std::size_t plant, glm::dvec2 at) const;

 private:
  [[nodiscard]] double share_of_noise(glm::dvec2 at) const;
  [[nodiscard]] double share_of_map(glm::dvec2 at) const;

  std::shared_ptr<const TerrainRecipe> recipe_;
  FractalNoise hills_, borders_, openings_, cave_walls_, cave_floors_;
  std::vector<FractalNoise> patches_;
};

}  // namespace brickyard
