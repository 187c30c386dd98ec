#pragma once

#include <limits>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "formats/voxel/coordinates.hpp"

namespace brickyard {

/// The level of a chunk as seen from `eye`: 0 up to `reach`, and one more for each doubling. Both are in voxels.
[[nodiscard]] int level_of_detail(ChunkCoord chunk, glm::dvec3 eye, double reach);

/// Tells which chunks may have changed their levels, without looking at the others. A chunk keeps its level until the
/// eye has travelled as far as the chunk was from another.
class DetailWatch {
 public:
  /// As for `level_of_detail`. The reach may be infinite.
  void move(glm::dvec3 eye, double reach);
  /// Gives the chunk's level, which holds until the chunk is due.
  [[nodiscard]] int watch(ChunkCoord chunk);
  void forget(ChunkCoord chunk);
  /// One that should be watched anew, or forgotten.
  [[nodiscard]] std::optional<ChunkCoord> due() const;

 private:
  glm::dvec3 eye_{0};
  double reach_ = std::numeric_limits<double>::infinity();
  double travelled_ = 0;
  std::map<ChunkCoord, double> due_after_;  // So much travel.
  std::set<std::pair<double, ChunkCoord>> soonest_;
};

}  // namespace brickyard
