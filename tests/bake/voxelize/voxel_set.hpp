#pragma once

#include <set>
#include <vector>

#include "bake/voxelize/voxelizer.hpp"

namespace brickyard::test {

using VoxelSet = std::set<VoxelCoord>;

/// A mesh whose units are voxels, through the voxelizer, chunk by chunk.
struct Voxelized {
  PreparedMesh prepared;
  VoxelSet kept, centres;
  /// What chunks saw in the nearest two layers of their margins and their neighbours did not, or the reverse.
  std::size_t disagreements = 0;

  explicit Voxelized(const Mesh& mesh, Fill fill = Fill::automatic);
};

[[nodiscard]] VoxelSet cells(const VoxelBox& box);
[[nodiscard]] VoxelSet operator-(VoxelSet a, const VoxelSet& b);
/// The face-connected sets.
[[nodiscard]] std::vector<VoxelSet> pieces(VoxelSet voxels);

}  // namespace brickyard::test
