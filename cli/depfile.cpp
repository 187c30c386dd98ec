#include "cli/depfile.hpp"

#include <fmt/format.h>

#include "formats/json/literals.hpp"

namespace brickyard::cli {
namespace {

namespace fs = std::filesystem;

/// Ninja takes "link/../a" for "a", which is another file if the link leads elsewhere.
fs::path without_detours(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  std::error_code error;
  if (normal == path || fs::equivalent(normal, path, error)) return normal;
  return fs::weakly_canonical(path.parent_path(), error) / path.filename();
}

/// Make takes a rule with this for an assignment. It has an escape that Ninja does not read.
constexpr std::string_view beyond_make = "=";
/// Ninja 1.11 ends a name at each of these, escaped or not.
constexpr std::string_view beyond_ninja = ";|'&*\"?^<>`";

/// `special` has the letters that need a backslash only where this name will stand.
Result<std::string> escaped(const std::string& name, std::string_view special) {
  if (name.find_first_of("\n\r\t") != std::string::npos)
    return bad_input(json_string(name) + ": a depfile cannot name a file with a line break or a tab; rename it");
  std::string text;
  std::size_t backslashes = 0;
  for (const char letter : name) {
    if (letter == ' ') text.append(backslashes, '\\');
    if (letter == ' ' || letter == '#' || letter == ':') text += '\\';
    if (special.find(letter) != std::string_view::npos) text += '\\';
    if (letter == ';') text += R"(\\\)";  // Make looks for a recipe twice, and halves the backslashes each time.
    if (letter == '$') text += '$';
    text += letter;
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return text;
}

}  // namespace

Result<> Depfile::add(const fs::path& output, std::span<const fs::path> inputs) {
  BY_TRY(std::string rule, escaped(output, ""));
  note(output);
  // Make takes this for a pattern, but Ninja would not know its output with a backslash.
  if (bad_for_make_.empty() && rule.find('%') != std::string::npos) bad_for_make_ = output;
  rule += ':';
  for (const fs::path& input : inputs) {
    const std::string name = without_detours(input);
    BY_TRY(const std::string prerequisite, escaped(name, "|"));
    rule += " \\\n  " + prerequisite;
    if (name.find_first_of(beyond_make) == std::string::npos) targets_.insert(*escaped(name, "%"));
    note(name);
  }
  rules_ += rule + '\n';
  return {};
}

// With an empty rule for each input, Make bakes again when one is deleted, and does not stop.
std::string Depfile::text() const {
  std::string text = rules_;
  for (const std::string& target : targets_) text += target + ":\n";
  return text;
}

void Depfile::note(const std::string& name) {
  if (bad_for_make_.empty() && name.find_first_of(beyond_make) != std::string::npos) bad_for_make_ = name;
  if (bad_for_ninja_.empty() && name.find_first_of(beyond_ninja) != std::string::npos) bad_for_ninja_ = name;
}

std::vector<std::string> Depfile::warnings() const {
  std::vector<std::string> lines;
  const auto warn = [&](const std::string& name, std::string_view letters, std::string_view outcome) {
    if (name.empty()) return;
    lines.push_back(fmt::format("warning: {}: with {} in a name of the depfile, {}; rename it", json_string(name),
                                name[name.find_first_of(letters)], outcome));
  };
  warn(bad_for_make_, bad_for_make_.find(beyond_make) == std::string::npos ? "%" : beyond_make,
       "Make may miss a change");
  warn(bad_for_ninja_, beyond_ninja, "Ninja may bake again on every run");
  return lines;
}

}  // namespace brickyard::cli
