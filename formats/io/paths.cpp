#include "formats/io/paths.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "formats/io/text.hpp"

namespace brickyard {
namespace {

namespace fs = std::filesystem;

/// The names in `folder` that differ from `name` in letter case alone.
std::set<std::string> other_spellings(const fs::path& folder, const std::string& name) {
  const std::string wanted = fold_case(name);
  std::set<std::string> spellings;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::string spelling = entry->path().filename().string();
    if (spelling != name && fold_case(spelling) == wanted) spellings.insert(std::move(spelling));
  }
  return spellings;
}

std::optional<fs::path> descend(const fs::path& at, fs::path::iterator step, const fs::path::iterator& end) {
  std::error_code error;
  if (step == end) return fs::is_regular_file(at, error) ? std::optional(at) : std::nullopt;
  if (!at.empty() && !fs::is_directory(at, error)) return std::nullopt;
  const std::string name = (step++)->string();
  if (auto found = descend(name == "." ? at : at / name, step, end)) return found;
  for (const std::string& spelling : other_spellings(at, name)) {
    if (auto found = descend(at / spelling, step, end)) return found;
  }
  return std::nullopt;
}

}  // namespace

std::optional<fs::path> find_path(const fs::path& folder, std::string_view as_typed) {
  if (as_typed.find('\0') != std::string_view::npos) return std::nullopt;
  std::string slashed(as_typed);
  std::ranges::replace(slashed, '\\', '/');
  const fs::path path(slashed);
  if (auto found = descend(path.is_absolute() ? fs::path() : folder, path.begin(), path.end())) return found;

  std::error_code error;
  const fs::path verbatim = folder / as_typed;  // An archive made on Windows can leave backslashes in names.
  return fs::is_regular_file(verbatim, error) ? std::optional(verbatim) : std::nullopt;
}

std::string extension_of(const fs::path& path) { return fold_case(path.extension().string()); }

bool has_level_name(const fs::path& path) { return fold_case(path.filename().string()).ends_with(".level.json"); }

std::string bare_name(const fs::path& path) {
  const fs::path stem = path.stem();
  return (extension_of(stem) == ".level" ? stem.stem() : stem).string();
}

}  // namespace brickyard
