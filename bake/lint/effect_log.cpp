#include "bake/lint/effect_log.hpp"

namespace brickyard {

std::vector<std::uint32_t> EffectLog::effective(std::span<const std::uint32_t> steps, const Chunk& chunk) const {
  std::vector<std::uint8_t> marked = marked_;
  ChunkMask unclaimed;
  chunk.copy_occupancy(unclaimed);
  for (auto addition = added_.rbegin(); addition != added_.rend(); ++addition) {
    BrickMask& left = unclaimed[addition->slot];
    if ((left & addition->cells).any()) marked[addition->turn] = 1;
    left -= addition->cells;
  }
  std::vector<std::uint32_t> found;
  for (std::size_t turn = 0; turn < marked.size(); ++turn) {
    if (marked[turn] != 0) found.push_back(steps[turn]);
  }
  return found;
}

}  // namespace brickyard
