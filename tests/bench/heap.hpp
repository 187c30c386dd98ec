#pragma once

#include <malloc.h>

namespace brickyard::bench {

/// What the allocator has handed out, so that nothing escapes the count.
inline double heap_megabytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

}  // namespace brickyard::bench
