#include "cli/frame/memory_cap.hpp"

#include <algorithm>
#include <optional>

#include <malloc.h>
#include <sys/resource.h>

#include "cli/frame/figures.hpp"

namespace brickyard::cli {
namespace {

/// In bytes.
std::optional<std::uint64_t> memory_cap() {
  rlimit addresses{}, data{};
  getrlimit(RLIMIT_AS, &addresses);
  getrlimit(RLIMIT_DATA, &data);
  const rlim_t cap = std::min(addresses.rlim_cur, data.rlim_cur);
  return cap == RLIM_INFINITY ? std::nullopt : std::optional(cap);
}

/// Of so many things, those for each of which the cap has `bytes`.
int within_cap(int wanted, std::uint64_t bytes) {
  return static_cast<int>(std::clamp<std::uint64_t>(memory_cap().value_or(RLIM_INFINITY) / bytes, 1, wanted));
}

}  // namespace

// Arenas then reserve an eighth of the cap at most, and so do the threads' stacks.
void fit_allocator_to_cap() {
  if (memory_cap()) mallopt(M_ARENA_MAX, within_cap(256, 512 << 20));
}

int threads_within_cap(int wanted) { return within_cap(wanted, 64 << 20); }

Error out_of_memory() {
  const std::optional<std::uint64_t> cap = memory_cap();
  return {Fault::machine, cap ? "out of memory; this process may use " + format_bytes(*cap) : "out of memory"};
}

}  // namespace brickyard::cli
