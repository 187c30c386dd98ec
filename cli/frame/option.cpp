#include "cli/frame/option.hpp"

#include <charconv>
#include <cmath>
#include <thread>

#include <fmt/format.h>
#include <sched.h>

#include "cli/frame/memory_cap.hpp"
#include "formats/io/text.hpp"
#include "formats/json/literals.hpp"
#include "formats/json/names.hpp"

namespace brickyard::cli {
namespace {

constexpr int threads_limit = 1024;

template <class Number>
bool parse_number(std::string_view typed, Number& into) {
  while (typed.starts_with(' ')) typed.remove_prefix(1);
  while (typed.ends_with(' ')) typed.remove_suffix(1);
  if (typed.starts_with('+') && !typed.starts_with("+-")) typed.remove_prefix(1);
  const auto [end, error] = std::from_chars(typed.data(), typed.data() + typed.size(), into);
  return error == std::errc{} && end == typed.data() + typed.size() && std::isfinite(into);
}

Result<> expected(std::string_view what, std::string_view typed) {
  return bad_input(fmt::format("expected {}, not {}", what, quote_briefly(typed)));
}

Result<> parse_bytes(std::string_view typed, std::uint64_t& into) {
  const std::string folded = fold_case(typed);
  std::string_view rest = folded;
  const auto drop = [&](char letter) { return rest.ends_with(letter) && (rest.remove_suffix(1), true); };
  drop('b');
  const double step = drop('i') ? 1024 : 1000;
  const int power = drop('k') ? 1 : drop('m') ? 2 : drop('g') ? 3 : drop('t') ? 4 : 0;
  double number = 0;
  if (!parse_number(rest, number) || number <= 0) return expected("a size such as 500M or 20G", typed);
  into = static_cast<std::uint64_t>(std::min(number * std::pow(step, power), 1e18));
  return {};
}

/// The cores that this process may use, which in a container are often fewer than the machine has.
int usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, threads_limit);
}

}  // namespace

Result<> parse_value(std::string_view typed, std::string& into) {
  into = typed;
  return {};
}

Result<> parse_value(std::string_view typed, std::filesystem::path& into) {
  into = typed;
  return typed.empty() ? expected("a path", typed) : Result<>{};
}

Result<> parse_value(std::string_view typed, int& into) {
  return parse_number(typed, into) ? Result<>{} : expected("a whole number", typed);
}

Result<> parse_value(std::string_view typed, double& into) {
  return parse_number(typed, into) ? Result<>{} : expected("a number such as 0.5", typed);
}

Result<> parse_value(std::string_view typed, glm::dvec3& into) {
  const std::size_t first = typed.find(','), last = typed.rfind(',');
  const bool read = first != last && parse_number(typed.substr(0, first), into.x) &&
                    parse_number(typed.substr(first + 1, last - first - 1), into.y) &&
                    parse_number(typed.substr(last + 1), into.z);
  return read ? Result<>{} : expected("three numbers such as 1,2.5,-3", typed);
}

Option argument(std::string name, std::string help, std::filesystem::path& into) {
  return required(option(std::move(name), "", std::move(help), into));
}

Option arguments(std::string name, std::string help, std::vector<std::filesystem::path>& into) {
  const auto take = [&into](std::string_view typed) { return parse_value(typed, into.emplace_back()); };
  return {.names = std::move(name), .help = std::move(help), .take = take, .required = true, .repeated = true};
}

Option flag(std::string names, std::string help, bool& into) {
  return {std::move(names), "", std::move(help), [&into](std::string_view) {
            into = true;
            return Result<>{};
          }};
}

Option whole_number(std::string names, std::string help, int low, int high, int& into) {
  return {std::move(names), "N", std::move(help), [low, high, &into](std::string_view typed) {
            if (parse_number(typed, into) && into >= low && into <= high) return Result<>{};
            return expected(fmt::format("a whole number from {} to the limit of {}", low, high), typed);
          }};
}

Option size_option(std::string names, std::string help, std::uint64_t& into) {
  return {std::move(names), "SIZE", std::move(help),
          [&into](std::string_view typed) { return parse_bytes(typed, into); }};
}

Option threads_option(int& into) {
  into = threads_within_cap(usable_cores());
  Option threads = whole_number("--threads", "How many threads work (default: one a core)", 1, threads_limit, into);
  threads.take = [&into, take = threads.take](std::string_view typed) {
    return take(typed).map([&] { into = threads_within_cap(into); });
  };
  return threads;
}

Option choice_by_index(std::string names, std::string help, std::vector<std::string_view> choices,
                       std::function<void(std::size_t)> take) {
  std::string value = fmt::format("{}", fmt::join(choices, "|"));
  return {std::move(names), std::move(value), std::move(help),
          [choices = std::move(choices), take = std::move(take)](std::string_view typed) -> Result<> {
            const auto index = find_name(typed, choices);
            if (!index) return bad_input(unknown_name("value", typed, choices));
            take(*index);
            return {};
          }};
}

}  // namespace brickyard::cli
