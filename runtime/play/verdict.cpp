#include "runtime/play/verdict.hpp"

#include "runtime/world/metres.hpp"

namespace brickyard {

Result<VoxelBox> box_of(const ExpectStep& step, double voxel_size) {
  BY_TRY(const VoxelBox box, Metres(voxel_size).box(step.position, step.size));
  if (box.empty()) return bad_input("its box holds the centre of no voxel, so there is nothing to check");
  return box;
}

Result<Verdict> verdict_on(const ExpectStep& step, const Ledger& ledger) {
  BY_TRY(const VoxelBox box, box_of(step, ledger.package().catalog().voxel_size));
  std::uint64_t solid = 0;
  BY_CHECK(ledger.for_each_chunk(box, [&](ChunkCoord at, const auto& chunk) -> Result<> {
    bricks_in(box.intersection(voxels_of(at))).for_each([&](BrickCoord brick) {
      solid += (chunk->occupancy(slot_of(brick)) & BrickMask::of(box, brick)).count();
    });
    return {};
  }));
  const glm::dvec3 size = box.size();
  return Verdict{static_cast<double>(solid) == (step.solid ? size.x * size.y * size.z : 0), solid,
                 box.intersection(ledger.bounds()).empty()};
}

}  // namespace brickyard
