#include "cli/depfile.hpp"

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

Result<std::string> escaped(const std::string& name) {
  if (name.find_first_of("\n\r\t") != std::string::npos)
    return bad_input(json_string(name) + ": a depfile cannot name a file with a line break or a tab; rename it");
  std::string text;
  std::size_t backslashes = 0;
  for (const char letter : name) {
    if (letter == ' ') text.append(backslashes, '\\');
    if (letter == ' ' || letter == '#' || letter == ':') text += '\\';
    if (letter == '$') text += '$';
    text += letter;
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return text;
}

}  // namespace

Result<> Depfile::add(const fs::path& output, std::span<const fs::path> inputs) {
  BY_TRY(std::string rule, escaped(output));
  rule += ':';
  for (const fs::path& input : inputs) {
    BY_TRY(const std::string name, escaped(without_detours(input)));
    rule += " \\\n  " + name;
    inputs_.insert(name);
  }
  rules_ += rule + '\n';
  return {};
}

// With an empty rule for each input, Make bakes again when one is deleted, and does not stop.
std::string Depfile::text() const {
  std::string text = rules_;
  for (const std::string& input : inputs_) text += input + ":\n";
  return text;
}

}  // namespace brickyard::cli
