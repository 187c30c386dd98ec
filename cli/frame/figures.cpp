#include "cli/frame/figures.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "bake/lint/wording.hpp"

namespace brickyard::cli {
namespace {

/// Values that would round up to 1000 belong to the next unit.
constexpr double largest_shown = 999.5;

std::string three_digits(double value, std::string_view unit) {
  return fmt::format("{:.{}f} {}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0, unit);
}

}  // namespace

std::string format_count(std::uint64_t count) { return with_commas(count); }

std::string format_count(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", format_count(count), noun, count == 1 ? "" : "s");
}

std::string format_bytes(std::uint64_t bytes) {
  if (bytes < 1000) return fmt::format("{} B", bytes);
  constexpr std::array units = {"kB", "MB", "GB", "TB", "PB", "EB"};
  double value = static_cast<double>(bytes) / 1000;
  std::size_t unit = 0;
  for (; value >= largest_shown; value /= 1000) ++unit;
  return three_digits(value, units[unit]);
}

std::string format_seconds(double seconds) {
  if (seconds * 1000 < largest_shown) return three_digits(seconds * 1000, "ms");
  if (seconds < 59.95) return three_digits(seconds, "s");
  const long whole = std::lround(seconds);
  return fmt::format("{} min {} s", whole / 60, whole % 60);
}

std::string format_length(double metres) { return fmt::format("{:.9g}", metres); }

std::string format_row(std::string_view label, std::string_view value) {
  return fmt::format("  {:<11} {}\n", label, value);
}

}  // namespace brickyard::cli
