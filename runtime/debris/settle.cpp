#include "runtime/debris/settle.hpp"

#include <algorithm>

#include "runtime/debris/resampler.hpp"
#include "runtime/support/cut.hpp"

namespace brickyard {
namespace {

VoxelSet lowered(const VoxelSet& voxels) {
  VoxelSet lower;
  for (const auto& [at, cells] : voxels) {
    lower.add(at, cells.beyond(Face::pos_y, {}));
    lower.add(at + normal_of(Face::neg_y), touching_across(Face::neg_y, cells));
  }
  return lower;
}

/// How far the voxels must sink to touch the world; 0 if they do not within `limit`.
int gap_under(Draft& draft, VoxelSet voxels, int limit) {
  for (int gap = 0; gap <= limit; ++gap, voxels = lowered(voxels)) {
    if (!rim_of(draft, voxels).empty()) return gap;
  }
  return 0;
}

struct Part {
  VoxelSet voxels;
  bool supported = false, grounded = false;
};

/// The connected parts of those voxels that find room.
std::vector<Part> parts_in_air(Draft& draft, const VoxelSet& voxels) {
  VoxelSet free;
  for (const auto& [at, cells] : voxels) free.add(at, cells - draft.firm(at));
  std::vector<Part> parts;
  while (!free.empty()) {
    Part& part = parts.emplace_back(Part{free.take_connected(free.first())});
    const VoxelSet rim = rim_of(draft, part.voxels);
    part.supported = !rim.empty();
    part.grounded = std::ranges::any_of(rim, [&](const auto& own) { return draft.grounded(chunk_of(own.first)); });
  }
  return parts;
}

void place_part(Demolition& demolition, const Resampler& resampler, const Part& part, VoxelSet& placed) {
  for (const auto& [at, cells] : part.voxels) {
    demolition.displace(at, cells);
    resampler.paint(demolition.draft().add(at, cells, part.grounded), at, cells);
    placed.add(at, cells);
  }
}

}  // namespace

Result<Settled> settle(Demolition& demolition, const Debris& debris, const Settle& command) {
  Draft& draft = demolition.draft();
  const Pose pose = command.pose.in_voxels();
  constexpr double inner = coordinate_limit - 2.0 * Settle::drop_limit;
  const Extents extents = pose.around(debris.bounds, 1);
  if (glm::any(glm::greaterThan(glm::max(extents.high, -extents.low), glm::dvec3(inner)))) {
    return bad_input("it is past the limit of " + std::to_string(static_cast<int>(inner)) + " voxels from the origin");
  }
  Resampler resampler(debris, draft.catalog().materials, pose);
  Resampler::Voxels voxels = resampler.voxels();
  const int gap = gap_under(draft, voxels.firm.empty() ? voxels.soft : voxels.firm, command.drop);
  if (gap > 0) {
    resampler.lower(gap);
    voxels = resampler.voxels();
  }
  Settled settled{.pose = {pose.axes, pose.position - glm::dvec3(0, gap, 0)}};
  // Soft voxels carry nothing, so the firm ones find their support first.
  VoxelSet rest = std::move(voxels.soft);
  for (const Part& part : parts_in_air(draft, voxels.firm)) {
    if (part.supported) {
      place_part(demolition, resampler, part, settled.placed);
    } else {
      for (const auto& [at, cells] : part.voxels) rest.add(at, cells);
    }
  }
  const auto is_soft = [&](const auto& own) { return (voxels.firm.cells(own.first) & own.second).none(); };
  for (const Part& part : parts_in_air(draft, rest)) {
    if (part.supported && std::ranges::all_of(part.voxels, is_soft)) {
      place_part(demolition, resampler, part, settled.placed);
    } else {
      Grid& loose = settled.unsupported.emplace_back();
      for (const auto& [at, cells] : part.voxels) resampler.paint(loose.edit(chunk_of(at)), at, cells);
    }
  }
  return settled;
}

}  // namespace brickyard
