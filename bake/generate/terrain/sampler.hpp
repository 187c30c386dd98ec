#pragma once

#include <functional>
#include <vector>

#include "bake/generate/terrain/ground.hpp"
#include "bake/generate/terrain/placed_terrain.hpp"
#include "bake/voxelize/work_grid.hpp"

namespace brickyard {

/// A plant in one of a chunk's own columns. Its ground, or some of its voxels, may lie in the margin.
struct TerrainStem {
  WorkCoord ground;
  TerrainGrowth growth;

  [[nodiscard]] WorkBox voxels() const {
    return {ground + glm::ivec3(0, 1, 0), ground + glm::ivec3(1, 1 + growth.height, 1)};
  }
};

/// Finds the voxels of a terrain in one chunk and its margin. It is large: make one a thread, on the heap.
class TerrainSampler {
 public:
  /// Sets `grid` to the ground. False if the terrain has nothing here. The rest tells of the same chunk.
  bool sample(const PlacedTerrain& terrain, ChunkCoord chunk, WorkGrid& grid);

  /// Visits the voxels of the ground that have each slot but the rock's.
  void for_each_stratum(const std::function<void(std::size_t slot, const WorkGrid&)>& visit);
  /// Null for none. It lasts until the next call.
  [[nodiscard]] WorkGrid* water();
  [[nodiscard]] std::vector<TerrainStem> stems() const;

 private:
  /// The work layer of a layer that counts from the terrain's floor.
  [[nodiscard]] int work_layer(int layer) const { return field_->floor() + layer - ground_.box.min.y; }

  const TerrainField* field_ = nullptr;
  TerrainGround ground_;                        // With no columns where all is rock.
  std::vector<std::vector<LayerBits>> strata_;  // By slot.
  WorkGrid scratch_;
};

}  // namespace brickyard
