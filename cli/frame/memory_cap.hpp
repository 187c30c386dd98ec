#pragma once

#include <new>
#include <string_view>

#include "formats/io/result.hpp"

// Living under `ulimit -v` or `ulimit -d`, as jobs on clusters and build servers often do.

namespace brickyard::cli {

/// Comes before any thread starts. The allocator would set 64 MB of a cap aside for each.
void fit_allocator_to_cap();
/// As many of them as a cap has room for, and at least one.
[[nodiscard]] int threads_within_cap(int wanted);

/// It names the cap, if there is one.
[[nodiscard]] Error out_of_memory();

/// The `Result` of work on a file, or the error that memory ran out for it.
template <class Work>
[[nodiscard]] auto unless_out_of_memory(std::string_view file, Work&& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return fail(out_of_memory().in(file));
  }
}

}  // namespace brickyard::cli
