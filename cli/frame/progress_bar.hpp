#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

#include "cli/frame/console.hpp"

namespace brickyard::cli {

/// A bar that shows only on a terminal, only once a job has lasted long enough to wonder, and leaves no trace.
class ProgressBar {
 public:
  explicit ProgressBar(Console& console);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { console_.clear_status(); }

  /// Any thread may call this, as often as it likes. With a `total` of 0 only the stage shows.
  void show(std::string_view stage, std::uint64_t done, std::uint64_t total);
  /// For work that tells its progress, and asks whether to go on.
  [[nodiscard]] auto follower(std::string_view stage) {
    return [this, stage](std::size_t done, std::size_t total) {
      show(stage, done, total);
      return true;
    };
  }

 private:
  Console& console_;
  int columns_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point next_drawing_;
};

/// Such as "Baking [#####-----]  50%", shorter than `columns` so that it never wraps.
[[nodiscard]] std::string progress_line(std::string_view stage, std::uint64_t done, std::uint64_t total, int columns);

}  // namespace brickyard::cli
