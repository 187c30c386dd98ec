#include "runtime/world/stream_plan.hpp"

#include <algorithm>
#include <iterator>

namespace brickyard {
namespace {

enum class Need : std::uint8_t { pinned, wanted, kept, none };

/// The lesser is the more urgent.
struct Urgency {
  Need need = Need::none;
  double distance = 0;
  friend auto operator<=>(const Urgency&, const Urgency&) = default;
};

Urgency urgency_of(const VoxelBox& box, const Interest& interest, double voxel_size) {
  const auto pinned = [&](const VoxelBox& pin) { return !pin.intersection(box).empty(); };
  if (std::ranges::any_of(interest.pins, pinned)) return {Need::pinned};
  Urgency most;
  for (const Viewer& viewer : interest.viewers) {
    const double distance = distance_to(box, viewer.position / voxel_size);
    const double beyond = distance - viewer.radius / voxel_size - Interest::slack;
    if (beyond <= Interest::hysteresis) most = std::min(most, {beyond <= 0 ? Need::wanted : Need::kept, distance});
  }
  return most;
}

}  // namespace

StreamPlan plan_streaming(const Ledger& ledger, const Interest& interest, const std::vector<ChunkCoord>& resident) {
  const double voxel_size = ledger.package().catalog().voxel_size;
  StreamPlan plan;
  std::vector<std::pair<Urgency, ChunkCoord>> reached;
  for (const RegionCoord region : ledger.regions()) {
    if (urgency_of(voxels_of(region), interest, voxel_size).need == Need::none) continue;
    const auto& page = plan.regions[region] = ledger.page(region);
    if (!page) continue;
    for (const ChunkCoord at : ledger.chunks(region, page->get())) {
      const Urgency urgency = urgency_of(voxels_of(at), interest, voxel_size);
      if (urgency.need != Need::none) reached.emplace_back(urgency, at);
    }
  }
  for (const auto& [urgency, at] : reached) plan.order.push_back(at);
  std::ranges::set_difference(resident, plan.order, std::back_inserter(plan.unwanted), stored_before);

  std::ranges::sort(reached);
  std::ranges::transform(reached, plan.order.begin(), [](const auto& chunk) { return chunk.second; });
  for (const auto& [urgency, at] : reached) {
    plan.pinned_end += urgency.need == Need::pinned ? 1 : 0;
    plan.wanted_end += urgency.need <= Need::wanted ? 1 : 0;
  }
  for (std::size_t place = 0; place < plan.wanted_end; ++place) {
    if (!std::ranges::binary_search(resident, plan.order[place], stored_before)) plan.missing.push_back(place);
  }
  return plan;
}

}  // namespace brickyard
