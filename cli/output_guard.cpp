#include "cli/output_guard.hpp"

#include "bake/scene/asset.hpp"
#include "bake/scene/sources.hpp"
#include "formats/io/source.hpp"
#include "formats/io/text.hpp"

namespace brickyard::cli {

Result<> check_output_name(const std::filesystem::path& path) {
  const auto refuse = [&](const char* kind) {
    return bad_input(path.string() + ": this is the name of " + kind + "; give the output another name");
  };
  // An output that is a link is written where the link leads.
  for (const std::filesystem::path& file : {path, identity_of(path)}) {
    const std::string name = fold_case(file.filename().string());
    if (name.ends_with(".level.json")) return refuse("a level");
    if (name.ends_with(".scenario.json")) return refuse("a scenario");
    if (is_asset_file(file)) return refuse("an asset");
  }
  return {};
}

Result<> check_output_place(const std::filesystem::path& path) {
  BY_CHECK(check_output_name(path));
  if (fold_case(identity_of(path).extension().string()) != ".json") return {};
  const std::string start = decode_text(bytes_of(start_of_file(path))).value_or("");
  const std::size_t first = start.find_first_not_of(" \t\r\n");
  if (first == std::string::npos || std::string_view("{[/").find(start[first]) == std::string::npos) return {};
  return bad_input(path.string() + ": this JSON file would be replaced; give the output another name");
}

std::string start_of_file(const std::filesystem::path& path) {
  const auto file = open_file(path);
  Bytes start(file ? std::min<std::uint64_t>((*file)->size(), 64) : 0);
  return file && (*file)->read(0, start) ? std::string(text_of(start)) : "";
}

}  // namespace brickyard::cli
