#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/glm.hpp>

#include "formats/io/result.hpp"

namespace brickyard::cli {

/// An option, a flag or a positional argument.
struct Option {
  std::string names;  ///< "-o,--output", or "PACKAGE" for a positional argument.
  std::string value;  ///< What help calls the value. A flag has none.
  std::string help;
  /// Called with each value as it was typed. The error need not name the option.
  std::function<Result<>(std::string_view)> take;
  bool required = false;
  bool repeated = false;

  [[nodiscard]] bool positional() const { return !names.starts_with('-'); }
};

[[nodiscard]] Result<> parse_value(std::string_view typed, std::string& into);
[[nodiscard]] Result<> parse_value(std::string_view typed, std::filesystem::path& into);
[[nodiscard]] Result<> parse_value(std::string_view typed, int& into);
/// Only a finite number.
[[nodiscard]] Result<> parse_value(std::string_view typed, double& into);
/// "X,Y,Z".
[[nodiscard]] Result<> parse_value(std::string_view typed, glm::dvec3& into);

template <class T>
[[nodiscard]] Result<> parse_value(std::string_view typed, std::optional<T>& into) {
  return parse_value(typed, into.emplace());
}

/// An option with a value. Like all below, it keeps a reference to `into`.
template <class T>
[[nodiscard]] Option option(std::string names, std::string value, std::string help, T& into) {
  return {std::move(names), std::move(value), std::move(help),
          [&into](std::string_view typed) { return parse_value(typed, into); }};
}

[[nodiscard]] inline Option required(Option option) {
  option.required = true;
  return option;
}

/// A path that must be given, known by its position.
[[nodiscard]] Option argument(std::string name, std::string help, std::filesystem::path& into);
/// One path or more, after any other argument.
[[nodiscard]] Option arguments(std::string name, std::string help, std::vector<std::filesystem::path>& into);
[[nodiscard]] Option flag(std::string names, std::string help, bool& into);
/// A whole number from `low` to `high`, both included.
[[nodiscard]] Option whole_number(std::string names, std::string help, int low, int high, int& into);
/// A number of bytes, such as 500M, 1.5GB or 2GiB.
[[nodiscard]] Option size_option(std::string names, std::string help, std::uint64_t& into);
/// `--load FILE`: a save to start from.
[[nodiscard]] inline Option load_option(std::filesystem::path& into) {
  return option("--load", "FILE", "Start from a save of this package", into);
}
/// `--threads N`. It sets `into` to the number of cores first. A cap on memory may lower either.
[[nodiscard]] Option threads_option(int& into);

/// One of `choices`, in any letter case; `take` gets its index.
[[nodiscard]] Option choice_by_index(std::string names, std::string help, std::vector<std::string_view> choices,
                                     std::function<void(std::size_t)> take);

/// `choices` names the values of `Enum` in their order. `into` is an `Enum` or an optional one.
template <class Enum, class Target>
[[nodiscard]] Option choice(std::string names, std::string help, std::vector<std::string_view> choices, Target& into) {
  return choice_by_index(std::move(names), std::move(help), std::move(choices),
                         [&into](std::size_t index) { into = static_cast<Enum>(index); });
}

}  // namespace brickyard::cli
