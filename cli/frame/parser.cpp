#include "cli/frame/parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "formats/json/literals.hpp"
#include "formats/json/names.hpp"

namespace brickyard::cli {
namespace {

std::string_view long_name(const Option& option) {
  return std::string_view(option.names).substr(option.names.rfind(',') + 1);
}

/// The words that no option took. CLI11 is not asked to place them, since it reads a name in brackets as a list.
Result<std::vector<std::string>> positionals(const Usage& usage, std::vector<std::string> rest) {
  std::vector<std::string_view> names = {"--help"};
  for (const Option& option : usage.options) {
    if (!option.positional()) names.push_back(long_name(option));
  }
  const auto mark = std::ranges::find(rest, "--");
  for (const std::string_view word : std::span(rest.begin(), mark)) {
    if (word.starts_with('-')) return bad_input(unknown_name("option", word.substr(0, word.find('=')), names));
  }
  if (mark != rest.end()) rest.erase(mark);
  return rest;
}

Result<> take(const Option& option, std::span<const std::string> values) {
  if (values.empty() && option.required) return bad_input(std::string(long_name(option)) + " is missing");
  // Such as `--cache $UNSET --strict`, which would pass as a build that is not strict.
  const auto is_option = [](const std::string& value) { return value.starts_with("--"); };
  if (const auto next = std::ranges::find_if(values, is_option); next != values.end() && !option.positional())
    return bad_input(std::string(long_name(option)) + " needs a value, and is followed by " + quote_briefly(*next));
  // Of an option that is given twice the last counts, so that a script can override its own defaults.
  if (values.size() > 1 && !option.repeated) values = values.last(1);
  for (const std::string& value : values) {
    if (const Result<> taken = option.take(value); !taken) return fail(taken.error().in(long_name(option)));
  }
  return {};
}

}  // namespace

Result<std::vector<std::string>> parse(const Usage& usage, std::span<const std::string> words) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  for (const Option& option : usage.options) {
    if (option.positional()) continue;
    option.value.empty() ? app.add_flag(option.names)->disable_flag_override()
                         : app.add_option(option.names)->take_all();
  }
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    return bad_input(error.what());
  }
  BY_TRY(std::vector<std::string> arguments, positionals(usage, app.remaining()));
  std::span<const std::string> rest = arguments;
  for (const Option& option : usage.options) {
    if (option.positional()) {
      const std::size_t count = option.repeated || rest.empty() ? rest.size() : 1;
      BY_CHECK(take(option, std::exchange(rest, rest.subspan(count)).first(count)));
    } else {
      BY_CHECK(take(option, app.get_option(std::string(long_name(option)))->results()));
    }
  }
  if (!rest.empty()) return bad_input("one argument too many: " + quote_briefly(rest.front()));
  return arguments;
}

}  // namespace brickyard::cli
