#include "runtime/mesh/detail.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/mesh/mesh.hpp"

namespace brickyard {
namespace {

/// No chunk is left alone for longer, so a greater move need not be counted in full. That keeps the sum precise.
constexpr double longest_slack = 1 << 16;

}  // namespace

int level_of_detail(ChunkCoord chunk, glm::dvec3 eye, double reach) {
  const double distance = distance_to(voxels_of(chunk), eye);
  int level = 0;
  for (; level < coarsest_level && distance > reach; reach *= 2) ++level;
  return level;
}

void DetailWatch::move(glm::dvec3 eye, double reach) {
  const double last_bound_moved = reach == reach_ ? 0 : std::abs(reach - reach_) * (1 << (coarsest_level - 1));
  travelled_ += std::fmin(glm::distance(eye, eye_) + last_bound_moved, 2 * longest_slack);
  eye_ = eye;
  reach_ = reach;
}

int DetailWatch::watch(ChunkCoord chunk) {
  constexpr double hair = 1e-3;
  const double distance = distance_to(voxels_of(chunk), eye_);
  double slack = longest_slack;
  for (int level = 0; level < coarsest_level; ++level)
    slack = std::fmin(slack, std::abs(distance - reach_ * (1 << level)));
  forget(chunk);
  soonest_.emplace(due_after_[chunk] = travelled_ + std::max(slack - hair, 0.0), chunk);
  return level_of_detail(chunk, eye_, reach_);
}

void DetailWatch::forget(ChunkCoord chunk) {
  if (const auto known = due_after_.extract(chunk)) soonest_.erase({known.mapped(), chunk});
}

std::optional<ChunkCoord> DetailWatch::due() const {
  if (soonest_.empty() || soonest_.begin()->first >= travelled_) return std::nullopt;
  return soonest_.begin()->second;
}

}  // namespace brickyard
