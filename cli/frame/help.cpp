#include "cli/frame/help.hpp"

#include <fmt/format.h>

namespace brickyard::cli {
namespace {

constexpr std::size_t label_width = 24;

std::string entry(std::string_view label, std::string_view help) {
  if (label.size() > label_width) return fmt::format("  {}\n{}", label, entry("", help));
  return fmt::format("  {:<{}}  {}\n", label, label_width, help);
}

std::string with_value(const std::string& names, const Option& option) {
  if (option.positional()) return option.repeated ? names + "..." : names;
  return option.value.empty() ? names : names + ' ' + option.value;
}

/// The value of an argument is its choices.
std::string explanation(const Option& option) {
  return option.positional() && !option.value.empty() ? option.help + ": " + option.value : option.help;
}

std::string label(const Option& option) {
  std::string names = option.names;
  if (const std::size_t comma = names.find(','); comma != std::string::npos) names.insert(comma + 1, " ");
  return with_value(names, option);
}

}  // namespace

std::string synopsis(const Usage& usage) {
  std::string line = fmt::format("brickyard {}", usage.name);
  for (const Option& option : usage.options) {
    if (option.required) line += ' ' + with_value(option.names.substr(0, option.names.find(',')), option);
  }
  return line + " [options]";
}

std::string command_help(const Usage& usage) {
  std::string text = fmt::format("{}.\n\nUsage: {}\n\n", usage.summary, synopsis(usage));
  for (const Option& option : usage.options) text += entry(label(option), explanation(option));
  text += entry("-h, --help", "Show this help") + "\nExamples:\n";
  for (const Example& example : usage.examples) {
    text += fmt::format("  brickyard {} {}\n      {}\n", usage.name, example.line, example.purpose);
  }
  return text;
}

std::string program_help(std::span<const Usage> usages) {
  std::string text =
      "Brickyard turns meshes and shapes into voxel levels in which every wall can be breached.\n\n"
      "Usage: brickyard COMMAND [arguments]\n\nCommands:\n";
  for (const Usage& usage : usages) text += fmt::format("  {:<10}  {}\n", usage.name, usage.summary);
  text += "\nExamples:\n";
  for (const Usage& usage : usages) text += fmt::format("  brickyard {} {}\n", usage.name, usage.examples.front().line);
  return text +
         "\n`brickyard COMMAND --help` tells more, and `brickyard --version` gives the version.\n"
         "Exit status: 0 done, 1 a check failed, 2 wrong usage or unusable input, 3 the machine failed.\n";
}

}  // namespace brickyard::cli
