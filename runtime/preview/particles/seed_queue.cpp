#include "runtime/preview/particles/seed_queue.hpp"

#include <cstring>

#include "runtime/query/ray.hpp"

namespace brickyard::preview {
namespace {

/// A small burst makes several chips of a voxel, so that one bullet shows; a large one takes some of its voxels.
constexpr double most_chips_a_voxel = 6, burst_chips = 2500;
constexpr std::size_t burst_seeds = 1024;
/// The count of chips is left to chance, so the queue stays well short of the ring.
constexpr double queue_chips = layout::particle_capacity * 0.9;

/// Visits up to `burst_seeds` items, evenly spread.
void for_some(const auto& items, const auto& visit) {
  for (std::size_t index = 0; index < items.size(); index += items.size() / burst_seeds + 1) visit(items[index]);
}

}  // namespace

void SeedQueue::add(const Burst& burst, double time, const MaterialTable& materials, double voxel_size) {
  Waiting added;
  double voxels = 0;
  const auto plant = [&](glm::dvec3 home, const BrickMask& cells, Look look, glm::dvec3 drift) {
    const glm::dvec3 source = burst.from ? *burst.from / voxel_size - home : glm::dvec3(0);
    const bool usable =
        glm::length(home) < Ray::origin_limit && std::isfinite(glm::length(source + drift) + burst.speed);
    if (!usable) return;
    layout::SeedRecord seed{.home = home,
                            .color = look.color.rrggbb(),
                            .source = source,
                            .speed = static_cast<float>(burst.speed / voxel_size),
                            .drift = drift / voxel_size,
                            .delay = static_cast<float>(time),
                            .material = static_cast<std::uint32_t>(look.material),
                            .key = seeds_made_++,
                            .has_source = burst.from ? 1U : 0U};
    std::memcpy(seed.cells, cells.words.data(), sizeof seed.cells);
    added.seeds.push_back(seed);
    voxels += cells.count();
  };
  for_some(burst.rubble, [&](const Rubble& rubble) {
    plant(first_voxel(rubble.brick).vec(), rubble.cells, materials.look(rubble.material), glm::dvec3(0));
  });
  for_some(burst.crumbs, [&](const Crumb& crumb) {
    plant(glm::floor(crumb.position / voxel_size), BrickMask::only(0), crumb.look, crumb.velocity);
  });
  if (voxels == 0) return;
  added.chips = std::min(voxels * most_chips_a_voxel, burst_chips);
  for (layout::SeedRecord& seed : added.seeds) seed.chips = static_cast<float>(added.chips / voxels);
  for (chips_ += added.chips; chips_ > queue_chips; waiting_.pop_front()) chips_ -= waiting_.front().chips;
  waiting_.push_back(std::move(added));
}

std::vector<layout::SeedRecord> SeedQueue::take() {
  std::vector<layout::SeedRecord> seeds;
  for (const Waiting& burst : waiting_) seeds.insert(seeds.end(), burst.seeds.begin(), burst.seeds.end());
  waiting_.clear();
  chips_ = 0;
  return seeds;
}

}  // namespace brickyard::preview
