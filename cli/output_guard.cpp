#include "cli/output_guard.hpp"

#include "bake/scene/asset.hpp"
#include "bake/scene/sources.hpp"
#include "formats/io/paths.hpp"
#include "formats/io/source.hpp"
#include "formats/io/text.hpp"

namespace brickyard::cli {

Result<> check_output_name(const std::filesystem::path& path) {
  const auto refuse = [&](const char* kind) {
    return bad_input(path.string() + ": this is the name of " + kind + "; give the output another name");
  };
  // An output that is a link is written where the link leads.
  for (const std::filesystem::path& file : {path, identity_of(path)}) {
    if (has_level_name(file)) return refuse("a level");
    if (fold_case(file.filename().string()).ends_with(".scenario.json")) return refuse("a scenario");
    if (is_asset_file(file)) return refuse("an asset");
  }
  return {};
}

Result<> check_output_place(const std::filesystem::path& path, std::optional<FileKind> kind) {
  constexpr std::array companions = {".bin", ".bmp", ".gif", ".hdr", ".jpeg", ".jpg", ".mtl", ".png", ".psd", ".tga"};
  BY_CHECK(check_output_name(path));
  BY_CHECK(check_replacement(path, kind));
  const std::string extension = extension_of(identity_of(path));
  if (std::ranges::count(companions, extension) != 0 && !start_of_file(path).empty() && !container_kind(path))
    return bad_input(path.string() +
                     ": this file may belong to an asset, and would be replaced; give the output another name");
  if (extension != ".json") return {};
  const std::string start = decode_text(bytes_of(start_of_file(path))).value_or("");
  const std::size_t first = start.find_first_not_of(" \t\r\n");
  if (first == std::string::npos || std::string_view("{[/").find(start[first]) == std::string::npos) return {};
  return bad_input(path.string() + ": this JSON file would be replaced; give the output another name");
}

}  // namespace brickyard::cli
