#pragma once

#include <optional>
#include <vector>

#include "bake/generate/terrain/relief.hpp"
#include "formats/voxel/coordinates.hpp"

namespace brickyard {

/// A terrain's voxels at one x and z, before caves are cut. Layers count from the terrain's floor.
struct TerrainColumn {
  int top = 0;                             ///< The first layer above the ground. It is 0 outside the terrain.
  std::size_t cover = terrain_slot::rock;  ///< The slot of its topmost voxel.
  double height = 0;                       ///< Of the surface, in voxels.
  double hollow = 0;                       ///< From 0 to 1: how much of a cave may be in it.
  double opening = 0;                      ///< The same, at its surface.
  bool operator==(const TerrainColumn&) const = default;
};

/// Some voxels of a column, by their depth under its top.
struct TerrainStratum {
  std::size_t slot;
  int from, to;
};

struct TerrainGrowth {
  std::size_t slot;
  int height;  ///< In voxels.
};

/// A terrain on the level's grid.
///
/// Its relief is evaluated on lattices that are as coarse as its features allow, and interpolated in whole numbers.
/// They start at its own origin, so a move by whole voxels, a quarter turn or a mirror gives exactly the same voxels.
class TerrainField {
 public:
  /// A chunk must see the ground of each of its plants within the part of its margin that is exact.
  static constexpr int plant_height_limit = 5;
  /// In voxels: the same as for any object.
  static constexpr int height_limit = 1 << 17;
  /// The unit of a `cave_node`.
  static constexpr double cave_unit = 1 << 14;

  /// `box` takes the unit cube to the terrain's box, in metres.
  [[nodiscard]] static bool is_upright(const glm::dmat4& box);
  /// The box is upright, and within the bake's limits.
  TerrainField(std::shared_ptr<const TerrainRecipe> recipe, const glm::dmat4& box, double voxel_size);

  [[nodiscard]] const TerrainRelief& relief() const { return relief_; }
  /// No voxel lies outside.
  [[nodiscard]] const VoxelBox& bounds() const { return bounds_; }
  [[nodiscard]] int floor() const { return bounds_.min.y; }
  /// About so many voxels are ground.
  [[nodiscard]] double volume() const;
  /// The first layer above the water, from the floor.
  [[nodiscard]] int water_top() const { return water_top_; }
  /// How many voxels the layers take together.
  [[nodiscard]] int soil_depth() const { return depths_.empty() ? 1 : depths_.back(); }

  /// The x and z of the voxel at a place of the terrain's own space.
  [[nodiscard]] glm::ivec2 column_at(glm::dvec2 own) const;
  [[nodiscard]] bool holds_column(int x, int z) const { return edge_distance(x, z) > 0; }
  /// The columns of a box, with x running fastest.
  void find_columns(const VoxelBox& area, std::vector<TerrainColumn>& columns) const;
  [[nodiscard]] TerrainColumn column(int x, int z) const;
  /// The `top` of each of its columns in a box lies between these, both included.
  [[nodiscard]] glm::ivec2 range_of_tops(const VoxelBox& area) const;

  /// Visits those of a column that are not the rock.
  void for_each_stratum(const TerrainColumn& column, const auto& visit) const {
    const bool is_layered = column.cover == terrain_slot::first_layer || column.cover == terrain_slot::snow;
    if (!is_layered || depths_.empty()) return visit(TerrainStratum{column.cover, 0, soil_depth()});
    visit(TerrainStratum{column.cover, 0, depths_[0]});
    for (std::size_t i = 1; i < depths_.size(); ++i)
      visit(TerrainStratum{terrain_slot::first_layer + i, depths_[i - 1], depths_[i]});
  }
  /// What grows on a column, if no cave has taken its top.
  [[nodiscard]] std::optional<TerrainGrowth> plant_on(const TerrainColumn& column, int x, int z) const;

  [[nodiscard]] bool has_caves() const { return cave_width_ >= 1; }
  /// The nodes of the caves' lattice lie on the corners of voxels, 2^`cave_shift` apart from `lattice_origin`.
  [[nodiscard]] int cave_shift() const { return cave_shift_; }
  [[nodiscard]] VoxelCoord lattice_origin() const { return lattice_origin_; }
  [[nodiscard]] glm::ivec2 cave_node(glm::ivec3 node) const;
  [[nodiscard]] double cave_radius() const { return relief_.cave_radius() * cave_unit; }
  /// A voxel is in a cave if the squared length of its pair is below this. Caves shrink to nothing towards the floor,
  /// water, and a surface that has no opening.
  [[nodiscard]] double cave_reach(const TerrainColumn& column, int layer) const;

 private:
  class Nodes;

  /// In voxels along the terrain's own x and z, of a place that counts from `lattice_origin_`.
  [[nodiscard]] glm::dvec2 own_place(glm::dvec2 from_lattice) const { return (from_lattice - off_lattice_) * axes_; }
  [[nodiscard]] glm::dvec2 own_centre(int x, int z) const {
    return own_place(glm::dvec2(x - lattice_origin_.x, z - lattice_origin_.z) + 0.5);
  }
  /// In voxels, and negative outside.
  [[nodiscard]] double edge_distance(int x, int z) const;
  /// Of a level in metres: 256ths of a voxel above the floor.
  [[nodiscard]] int fixed_level(double metres) const;

  TerrainRelief relief_;
  double voxel_size_;
  glm::dmat2 axes_;         // Its own x and z, in the level's x and z.
  glm::dvec2 extent_;       // Along those, in voxels.
  glm::dvec2 off_lattice_;  // From `lattice_origin_` to its own origin.
  double off_floor_;
  VoxelCoord lattice_origin_;
  VoxelBox bounds_;
  int ground_shift_, cave_shift_;
  int water_top_ = 0;
  double cave_width_;        // In voxels.
  std::vector<int> depths_;  // At which each layer ends.
};

}  // namespace brickyard
