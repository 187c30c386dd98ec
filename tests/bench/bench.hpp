#pragma once

#include <algorithm>
#include <cmath>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/io/result.hpp"
#include "tests/bench/scenes.hpp"

namespace brickyard::bench {

/// What a figure must reach.
struct Target {
  double value = 0;
  bool is_ceiling = false;
};

inline Target at_least(double value) { return {value, false}; }
inline Target at_most(double value) { return {value, true}; }

/// Prints figures as they come, and counts those that miss their targets.
class Report {
 public:
  /// `unit` is such as "ms" or "x".
  void figure(std::string_view scene, std::string_view what, double value, std::string_view unit,
              std::optional<Target> target = {});
  [[nodiscard]] int misses() const { return misses_; }

 private:
  int misses_ = 0;
};

struct Benchmark {
  std::string_view name, summary;
  Result<> (*run)(Scenes&, Report&);
};

[[nodiscard]] std::vector<Benchmark>& all_benchmarks();

/// A constant of this type in any file of this folder adds a benchmark to the program.
struct Registration {
  Registration(std::string_view name, std::string_view summary, Result<> (*run)(Scenes&, Report&)) {
    all_benchmarks().push_back({name, summary, run});
  }
};

/// The processor time of the calling thread, which other work on the machine disturbs less than it does the clock.
inline double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

/// The least time of several runs on this thread.
template <class Work>
double best_seconds(int runs, Work&& work) {
  double best = HUGE_VAL;
  for (int run = 0; run < runs; ++run) {
    const double start = thread_seconds();
    work();
    best = std::min(best, thread_seconds() - start);
  }
  return best;
}

}  // namespace brickyard::bench
