#include "cli/frame/progress_bar.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace brickyard::cli {
namespace {

constexpr std::chrono::milliseconds first_wait{200}, interval{50};
constexpr int widest_bar = 40;
constexpr int frame_width = sizeof " [] 100%";

}  // namespace

ProgressBar::ProgressBar(Console& console)
    : console_(console),
      columns_(console.terminal_columns()),
      next_drawing_(std::chrono::steady_clock::now() + first_wait) {}

void ProgressBar::show(std::string_view stage, std::uint64_t done, std::uint64_t total) {
  if (columns_ == 0) return;
  const std::unique_lock lock(mutex_, std::try_to_lock);
  const auto now = std::chrono::steady_clock::now();
  if (!lock || now < next_drawing_) return;
  next_drawing_ = now + interval;
  console_.show_status(progress_line(stage, done, total, columns_));
}

std::string progress_line(std::string_view stage, std::uint64_t done, std::uint64_t total, int columns) {
  const int width = std::min(widest_bar, columns - frame_width - static_cast<int>(stage.size()));
  if (total == 0 || width <= 0) return std::string(stage.substr(0, columns - 1));
  done = std::min(done, total);
  return fmt::format("{} [{:-<{}}] {:3}%", stage, std::string(width * done / total, '#'), width, 100 * done / total);
}

}  // namespace brickyard::cli
