#pragma once

#include <vector>

#include "bake/voxelize/placed_model.hpp"
#include "bake/voxelize/work_grid.hpp"

namespace brickyard {

/// Finds the voxels that a model takes in one chunk and its margin: those whose centres are in its cells and, where it
/// is oblique or shrunk, those that keep its thin parts whole. It is large: make one a thread, on the heap.
class ModelSampler {
 public:
  /// Sets the rows of `region`. False if it takes none.
  bool sample(const PlacedModel& placed, ChunkCoord chunk, const WorkBox& region, WorkGrid& kept);
  /// Gives their looks to `brick.cells`, which the last sample took in the chunk itself.
  void find_looks(LookBrick& brick) const;

 private:
  [[nodiscard]] glm::dvec3 centre_in_cells(VoxelCoord voxel) const {
    return to_cells_ * glm::dvec4(glm::dvec3(voxel.vec()) + 0.5, 1);
  }
  [[nodiscard]] BrickBox bricks_under(BrickCoord brick) const;
  [[nodiscard]] BrickMask centres_in(BrickCoord brick, ModelReader& cells) const;
  void trace_skeleton(const WorkBox& region);
  void trace_brick(BrickCoord at, const VoxelModel::StoredBrick& brick, ModelReader& cells);
  void keep_thin_skeleton();
  void tie_loose_voxels(const WorkBox& region);
  void note_look(WorkCoord at, Look look, bool overrules);

  const VoxelModel* model_ = nullptr;
  glm::dmat4 to_work_{1}, to_cells_{1};
  VoxelCoord origin_;
  bool shrinks_ = false, has_notes_ = false;
  WorkGrid centres_, thick_, skeleton_, first_spare_, second_spare_;
  ChunkMask noted_{};        // The chunk's voxels whose looks are not those at their centres,
  std::vector<Look> notes_;  // and by slot and cell, what they are.
};

}  // namespace brickyard
