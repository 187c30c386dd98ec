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

const CLI::Option* declare(CLI::App& app, const Option& option) {
  if (option.value.empty() && !option.positional()) return app.add_flag(option.names)->disable_flag_override();
  CLI::Option* declared = app.add_option(option.names)->take_all();
  return option.repeated ? declared->expected(1, -1)->allow_extra_args() : declared;
}

Result<> refuse_extras(const Usage& usage, const std::vector<std::string>& extras) {
  std::vector<std::string_view> names = {"--help"};
  for (const Option& option : usage.options) {
    if (!option.positional()) names.push_back(long_name(option));
  }
  for (const std::string_view extra : extras) {
    if (extra == "--") continue;
    if (extra.starts_with('-')) return bad_input(unknown_name("option", extra.substr(0, extra.find('=')), names));
    return bad_input("one argument too many: " + quote_briefly(extra));
  }
  return {};
}

Result<> take(const Option& option, std::span<const std::string> values) {
  if (values.empty() && option.required) return bad_input(std::string(long_name(option)) + " is missing");
  // Of an option that is given twice the last counts, so that a script can override its own defaults.
  if (values.size() > 1 && !option.repeated) values = values.last(1);
  for (const std::string& value : values) {
    if (const Result<> taken = option.take(value); !taken) return fail(taken.error().in(long_name(option)));
  }
  return {};
}

}  // namespace

Result<> parse(const Usage& usage, std::span<const std::string> words) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  std::vector<const CLI::Option*> declared;
  declared.reserve(usage.options.size());
  for (const Option& option : usage.options) declared.push_back(declare(app, option));
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    return bad_input(error.what());
  }
  BY_CHECK(refuse_extras(usage, app.remaining()));
  for (std::size_t i = 0; i < declared.size(); ++i) BY_CHECK(take(usage.options[i], declared[i]->results()));
  return {};
}

}  // namespace brickyard::cli
