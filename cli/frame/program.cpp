#include "cli/frame/program.hpp"

#include <algorithm>
#include <new>

#include <fmt/format.h>

#include "cli/frame/help.hpp"
#include "cli/frame/parser.hpp"
#include "formats/json/names.hpp"

namespace brickyard::cli {
namespace {

/// Whether a flag stands before any "--".
bool has_flag(const std::vector<std::string>& words, std::string_view flag) {
  const auto end = std::ranges::find(words, "--");
  return std::find(words.begin(), end, flag) != end;
}

bool asks_for_help(std::string_view word) { return word == "help" || word == "--help" || word == "-h"; }

Status printed(Console& console, std::string_view text) {
  console.print(text);
  return Status::done;
}

Result<Status> run_command(Command& command, Usage usage, const std::vector<std::string>& words, Console& console) {
  bool json = false;
  usage.options.push_back(flag("--json", "Answer with one JSON object", json));
  if (has_flag(words, "--help") || has_flag(words, "-h")) return printed(console, command_help(usage));
  if (const Result<> parsed = parse(usage, words); !parsed) {
    return bad_input(fmt::format("{}\nUsage: {}\n`brickyard {} --help` shows the options and examples",
                                 parsed.error().message, synopsis(usage), usage.name));
  }
  return command.run(console);
}

Result<Status> dispatch(const Commands& commands, std::vector<std::string> words, Console& console) {
  std::vector<Usage> usages;
  std::vector<std::string_view> names;
  for (const auto& command : commands) names.push_back(usages.emplace_back(command->usage()).name);

  if (has_flag(words, "--json")) console.want_json();
  if (words.size() > 1 && (words[0] == "--json" || asks_for_help(words[0]))) {
    words[0] = std::exchange(words[1], words[0] == "help" ? "--help" : words[0]);
  }
  if (words.empty()) {
    console.tell(program_help(usages));
    return Status::bad_input;
  }
  if (asks_for_help(words[0])) return printed(console, program_help(usages));
  if (words[0] == "--version") {
    console.answer(JsonObject().add("version", BRICKYARD_VERSION), "brickyard " BRICKYARD_VERSION "\n");
    return Status::done;
  }
  const auto index = find_name(words[0], names);
  if (!index) return bad_input(unknown_name("command", words[0], names));
  return run_command(*commands[*index], usages[*index], {words.begin() + 1, words.end()}, console);
}

Status report(const Error& error, Console& console) {
  console.tell("error: " + error.message);
  if (console.wants_json() && !console.printed()) console.answer(JsonObject().add("error", error.message), "");
  return status_of(error);
}

}  // namespace

Status status_of(const Error& error) {
  return error.fault == Fault::machine ? Status::machine_failed : Status::bad_input;
}

Status run(const Commands& commands, std::vector<std::string> words, Console& console) {
  Result<Status> status;
  try {
    status = dispatch(commands, std::move(words), console);
  } catch (const std::bad_alloc&) {
    status = fail(Fault::machine, "out of memory");
  } catch (const std::exception& error) {
    status = fail(Fault::machine, error.what());
  }
  if (!status) return report(status.error(), console);
  const Result<> written = console.finish();
  return written ? *status : report(written.error(), console);
}

}  // namespace brickyard::cli
