#include "runtime/support/voxel_set.hpp"

#include <vector>

namespace brickyard {
namespace {

/// The cells of `within` that are connected to `seeds`, which are among them.
BrickMask flooded(BrickMask seeds, const BrickMask& within) {
  for (BrickMask before; seeds != before && seeds != within;) {
    before = seeds;
    seeds = dilated(seeds) & within;
  }
  return seeds;
}

}  // namespace

BrickMask VoxelSet::cells(BrickCoord at) const {
  const auto found = bricks_.find(at);
  return found == bricks_.end() ? BrickMask{} : found->second;
}

std::uint64_t VoxelSet::count() const {
  std::uint64_t count = 0;
  for (const auto& [at, cells] : bricks_) count += cells.count();
  return count;
}

VoxelBox VoxelSet::bounds() const {
  VoxelBox bounds;
  for (const auto& [at, cells] : bricks_) bounds = bounds.united(cells.bounds(at));
  return bounds;
}

void VoxelSet::add(const VoxelBox& box) {
  bricks_in(box).for_each([&](BrickCoord at) { bricks_[at] |= BrickMask::of(box, at); });
}

VoxelSet VoxelSet::take_connected(VoxelCoord seed) {
  VoxelSet taken;
  std::vector<std::pair<BrickCoord, BrickMask>> open = {{brick_of(seed), BrickMask::only(cell_of(seed))}};
  while (!open.empty()) {
    const auto [at, seeds] = open.back();
    open.pop_back();
    const auto brick = bricks_.find(at);
    if (brick == bricks_.end() || (seeds & brick->second).none()) continue;
    const BrickMask reached = flooded(seeds & brick->second, brick->second);
    taken.add(at, reached);
    if ((brick->second -= reached).none()) bricks_.erase(brick);
    for (const Face face : all_faces) {
      if (const BrickMask next = touching_across(face, reached); next.any())
        open.emplace_back(at + normal_of(face), next);
    }
  }
  return taken;
}

}  // namespace brickyard
