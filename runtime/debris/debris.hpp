#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "runtime/debris/debris_id.hpp"
#include "runtime/debris/mass.hpp"
#include "runtime/debris/voxel_array.hpp"

namespace brickyard {

/// Voxels that have left the world and move as one, with their veneers and damage. They keep the coordinates that they
/// had in the world. A piece never changes: a command that harms it makes another with the same id.
struct Debris {
  DebrisId id{};
  std::variant<VoxelArray, Grid> storage;  ///< Whichever takes less memory.
  VoxelBox bounds;                         ///< Tight.
  std::uint64_t voxels = 0;
  MassProperties body;
  std::size_t memory_bytes = 0;
  /// Of a splinter: the piece that it split off, after the one which that split off, and so on. They are few, since
  /// each had at least twice the voxels of the next.
  std::vector<DebrisId> ancestors;

  [[nodiscard]] bool solid(VoxelCoord at) const;
  [[nodiscard]] std::optional<Voxel> voxel(VoxelCoord at) const;
  /// For meshers and renderers. That of a small piece is made anew at each call, so keep it while the piece lasts.
  [[nodiscard]] Grid grid() const;
};

/// `grid` holds voxels, all of them resident.
[[nodiscard]] std::shared_ptr<const Debris> make_debris(DebrisId id, const Grid& grid, const Catalog& catalog);

}  // namespace brickyard
