#pragma once

#include <map>
#include <vector>

#include "runtime/world/ledger.hpp"

namespace brickyard {

/// A sphere, in metres, whose chunks are to be resident.
struct Viewer {
  glm::dvec3 position{0};
  double radius = 0;
};

/// What residency follows.
struct Interest {
  /// A plan reaches this many voxels farther than each viewer, which may then move as far without a new one.
  static constexpr double slack = 16;
  /// What is resident stays for this many voxels beyond that.
  static constexpr double hysteresis = chunk_edge;

  std::vector<Viewer> viewers;
  std::vector<VoxelBox> pins;
};

/// Which chunks are to be resident, and in which order they load.
struct StreamPlan {
  std::map<RegionCoord, Result<std::shared_ptr<const IndexPage>>> regions;  ///< Those within reach.
  /// The pinned chunks, then those in a viewer's sphere, nearest first, and then those that may only stay.
  std::vector<ChunkCoord> order;
  std::size_t pinned_end = 0, wanted_end = 0;
  std::vector<std::size_t> missing;  ///< The places in `order`, before `wanted_end`, of those that are not resident.
  std::vector<ChunkCoord> unwanted;  ///< Resident, and not in `order`.
};

/// `resident` is in the order of `stored_before`. It reads the index, and so may wait for the disk.
[[nodiscard]] StreamPlan plan_streaming(const Ledger& ledger, const Interest& interest,
                                        const std::vector<ChunkCoord>& resident);

}  // namespace brickyard
