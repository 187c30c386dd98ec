#include "cli/frame/program.hpp"

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <mutex>

#include <fmt/format.h>

#include "bake/cache/digest.hpp"
#include "cli/frame/help.hpp"
#include "cli/frame/memory_cap.hpp"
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

Status show_help(Console& console, std::string_view text) {
  console.answer(JsonObject().add("text", text), text);
  return Status::done;
}

Status report(const Error& error, Console& console) {
  console.tell("error: " + error.message);
  console.conclude(false, &error);
  return status_of(error);
}

Result<Status> run_command(Command& command, Usage usage, const std::vector<std::string>& words, Console& console) {
  bool json = false;
  usage.options.push_back(flag("--json", "Answer with one JSON object", json));
  if (has_flag(words, "--help") || has_flag(words, "-h")) return show_help(console, command_help(usage));
  const Result<std::vector<std::string>> arguments = parse(usage, words);
  if (!arguments) {
    const Status status = report(arguments.error(), console);
    console.tell(
        fmt::format("Usage: {}\n`brickyard {} --help` shows the options and examples", synopsis(usage), usage.name));
    return status;
  }
  return unless_out_of_memory(arguments->empty() ? usage.name : arguments->front(),
                              [&] { return command.run(console); });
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
  if (asks_for_help(words[0])) return show_help(console, program_help(usages));
  if (words[0] == "--version") {
    console.answer(JsonObject().add("version", BRICKYARD_VERSION).add("tool_version", tool_version().text()),
                   "brickyard " BRICKYARD_VERSION "\n");
    return Status::done;
  }
  const auto index = find_name(words[0], names);
  if (!index) return bad_input(unknown_name("command", words[0], names));
  return run_command(*commands[*index], usages[*index], {words.begin() + 1, words.end()}, console);
}

/// Of the exception that is being handled.
Error thrown_error() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return out_of_memory();
  } catch (const std::exception& error) {
    return {Fault::machine, std::string("the system failed: ") + error.what()};
  }
}

}  // namespace

void report_stray_exceptions(Console& console) {
  static Console& target = console;
  static std::mutex first_only;
  static const std::terminate_handler usual = std::set_terminate([] {
    if (!std::current_exception()) usual();
    first_only.lock();
    try {
      report(thrown_error(), target);
    } catch (...) {
      std::fputs("error: out of memory\n", stderr);
    }
    std::_Exit(static_cast<int>(Status::machine_failed));
  });
}

Status status_of(const Error& error) {
  return error.fault == Fault::machine ? Status::machine_failed : Status::bad_input;
}

Status run(const Commands& commands, std::vector<std::string> words, Console& console) {
  Result<Status> status;
  try {
    status = dispatch(commands, std::move(words), console);
  } catch (const std::exception&) {
    status = fail(thrown_error());
  }
  if (!status) return report(status.error(), console);
  console.conclude(*status == Status::done);
  const Result<> written = console.finish();
  return written ? *status : report(written.error(), console);
}

}  // namespace brickyard::cli
