#include "bake/generate/terrain/placed_terrain.hpp"

#include <algorithm>

#include <tbb/parallel_for_each.h>

#include "bake/voxelize/work_grid.hpp"

namespace brickyard {

void PlacedTerrain::bin(const ChunkBox& reach) {
  const ChunkBox chunks = chunks_in(field->bounds().grown(work_margin)).intersection(reach);
  stacks.clear();
  if (chunks.empty()) return;
  ChunkBox{chunks.min, {chunks.max.x, chunks.min.y + 1, chunks.max.z}}.for_each(
      [&](ChunkCoord first) { stacks.push_back({first}); });
  tbb::parallel_for_each(stacks, [&](Stack& stack) {
    const VoxelBox area = voxels_of(stack.first).grown(work_margin);
    const glm::ivec2 tops = field->range_of_tops(area) + field->floor();
    stack.end = std::min(chunks.max.y, chunk_of(VoxelCoord{0, tops.y + work_margin - 1, 0}).y + 1);
    stack.rock_end = field->has_caves() ? field->floor() : tops.x - field->soil_depth();
  });
}

void PlacedTerrain::for_each_chunk(const std::function<void(ChunkCoord)>& visit) const {
  for (const Stack& stack : stacks) {
    for (ChunkCoord at = stack.first; at.y < stack.end; ++at.y) visit(at);
  }
}

const PlacedTerrain::Stack* PlacedTerrain::stack_of(ChunkCoord chunk) const {
  if (stacks.empty() || chunk.y < stacks.front().first.y) return nullptr;
  const ChunkCoord first{chunk.x, stacks.front().first.y, chunk.z};
  const auto found = std::ranges::lower_bound(stacks, first, {}, &Stack::first);
  return found != stacks.end() && found->first == first && chunk.y < found->end ? &*found : nullptr;
}

}  // namespace brickyard
