#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "bake/scene/scene.hpp"
#include "bake/voxelize/prepared_mesh.hpp"

namespace brickyard {

/// A small, plain mesh, which is prepared in microseconds, with no other thread and no error.
[[nodiscard]] bool is_quick_to_prepare(const Placement& placement);

/// What a plan keeps of one placement's mesh. It can shed the prepared mesh, which is thirty times as large.
struct PlannedMesh {
  PlannedMesh() = default;
  explicit PlannedMesh(PreparedMesh prepared);

  VoxelBox bounds;
  double solid_voxels = 0;
  bool has_open_parts = false;
  std::shared_ptr<PreparedMesh> held;  ///< Null once it is shed.

  /// No other chunk has a voxel of the mesh, in itself or in its margin.
  [[nodiscard]] ChunkBox chunks_near() const;
  /// Keeps only which chunks the mesh reaches, unless it is too wide for that.
  void shed();
  /// As PreparedMesh does, but one that is shed knows of no reach.
  void for_each_chunk(const std::function<void(ChunkCoord)>& visit) const;

 private:
  std::vector<bool> is_reached_;  // For each of `chunks_near`, in order.
};

}  // namespace brickyard
