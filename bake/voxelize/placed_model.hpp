#pragma once

#include <memory>

#include "bake/volume/voxel_model.hpp"

namespace brickyard {

/// In voxels. It settles ties, and differs by axis so that it does at 45 degrees too.
inline constexpr glm::dvec3 model_nudge(0.0019, 0.0016, 0.0013);

/// A voxel model on the level's grid.
struct PlacedModel {
  std::shared_ptr<const VoxelModel> model;
  glm::dmat4 to_voxels{1};
  std::vector<ChunkCoord> chunks;  ///< In order: those that it, or their margins, may have voxels in.

  /// No voxel lies outside.
  [[nodiscard]] VoxelBox bounds() const;
  /// In voxels.
  [[nodiscard]] double volume() const;
  /// Lists the chunks within `reach`.
  void bin(const ChunkBox& reach);
};

/// What is aligned but for rounding becomes exactly so. A voxel's centre on the border of two cells takes the lower.
[[nodiscard]] PlacedModel place_model(std::shared_ptr<const VoxelModel> model, glm::dmat4 to_voxels);

/// The cells of the other grid that a box reaches into.
[[nodiscard]] VoxelBox image_of(const VoxelBox& box, const glm::dmat4& transform);

}  // namespace brickyard
