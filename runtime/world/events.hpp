#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "runtime/debris/debris.hpp"
#include "runtime/world/command.hpp"

namespace brickyard {

using SectionCoord = Coord<5>;

struct MaterialCount {
  MaterialId material{};
  std::uint64_t voxels = 0;
  friend bool operator==(const MaterialCount&, const MaterialCount&) = default;
};

/// Removed voxels of one brick and one material: where dust and splinters start.
struct Rubble {
  BrickCoord brick;
  MaterialId material{};
  BrickMask cells;
  friend bool operator==(const Rubble&, const Rubble&) = default;
};

/// What a shot or blast did to a piece of debris that it reached. Places are in the piece's own space.
struct Strike {
  std::shared_ptr<const Debris> before;
  std::shared_ptr<const Debris> after;  ///< Its largest part, which keeps the id. Null if nothing is left.
  std::vector<std::shared_ptr<const Debris>> splinters;  ///< Its other parts, which have the same pose.
  std::vector<Rubble> rubble;                            ///< The voxels that it lost.
  Power absorbed = 0;                                    ///< Of a shot.
  VoxelCoord entry;                                      ///< The first voxel that a shot met.
};

/// What one command did. All but `struck` is about the world's own voxels.
struct Outcome {
  CommandId command{};
  std::optional<Error> error;          ///< A command that fails changes nothing.
  bool lacked_piece = false;           ///< The error is that its piece of debris was gone.
  std::vector<MaterialCount> removed;  ///< In order of material. Detached voxels are not among them.
  std::vector<Rubble> rubble;          ///< The same voxels, by place.
  std::uint64_t placed = 0;
  std::vector<std::shared_ptr<const Debris>> detached;  ///< In order of id.
  std::vector<Strike> struck;                           ///< In order of id.

  [[nodiscard]] std::uint64_t voxels_removed() const {
    std::uint64_t voxels = 0;
    for (const MaterialCount& count : removed) voxels += count.voxels;
    return voxels;
  }
};

/// What one frame did. The coordinates of each list are in order, and none is there twice.
struct Events {
  std::vector<Outcome> outcomes;    ///< In the order of their commands.
  std::vector<SectionCoord> dirty;  ///< Commands changed a voxel in these, or next to them, corners included.
  std::vector<ChunkCoord> loaded;   ///< They became resident.
  std::vector<ChunkCoord> dropped;  ///< They ceased to be. Those that commands emptied are only dirty.
  std::vector<RegionCoord> listed;  ///< The grid has learned which of their chunks are air.
  std::vector<Error> errors;        ///< Of streaming and paging. What failed to load stays not resident.
};

}  // namespace brickyard
