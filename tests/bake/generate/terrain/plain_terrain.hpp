#pragma once

#include <optional>
#include <vector>

#include "bake/generate/terrain/field.hpp"

namespace brickyard::test {

/// A terrain, a voxel at a time and all at once: with no chunks, no skipping, and one flood from the floor.
class PlainTerrain {
 public:
  explicit PlainTerrain(const TerrainField& field);

  /// Nothing for air.
  [[nodiscard]] std::optional<std::size_t> slot(VoxelCoord at) const {
    return bounds_.contains(at) ? slots_[index(at)] : std::nullopt;
  }

  std::size_t cave_voxels = 0, island_voxels = 0;

 private:
  [[nodiscard]] std::size_t index(VoxelCoord at) const {
    const glm::ivec3 own = at - bounds_.min, size = bounds_.size();
    return (static_cast<std::size_t>(own.z) * size.y + own.y) * size.x + own.x;
  }
  void remove_what_floats();

  VoxelBox bounds_;
  std::vector<std::optional<std::size_t>> slots_;
};

}  // namespace brickyard::test
