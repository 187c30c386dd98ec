#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace brickyard::cli {

/// Runs work whose parallel parts have exactly so many threads, be that more than there are cores.
template <class Work>
auto on_threads(int threads, Work&& work) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  return tbb::task_arena(threads).execute(work);
}

}  // namespace brickyard::cli
