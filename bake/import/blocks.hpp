#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <tbb/parallel_for.h>

// The long lists of a large mesh are worked on in blocks, side by side. The blocks are the same on any number of
// threads, so results are too.

namespace brickyard {

inline constexpr std::size_t block_items = 1 << 15;

/// Calls `work(first, end)` for each block of `count` items. A single block stays on the calling thread, which then
/// takes up no other task.
template <class Work>
void for_each_block(std::size_t count, Work&& work) {
  if (count <= block_items) return void(work(std::size_t{0}, count));
  tbb::parallel_for(std::size_t{0}, count, block_items,
                    [&](std::size_t first) { work(first, std::min(first + block_items, count)); });
}

/// The same, with the results in their order. There is at least one.
template <class Work>
auto map_blocks(std::size_t count, Work&& work) {
  std::vector<decltype(work(count, count))> results(std::max<std::size_t>((count + block_items - 1) / block_items, 1));
  for_each_block(count, [&](std::size_t first, std::size_t end) { results[first / block_items] = work(first, end); });
  return results;
}

}  // namespace brickyard
