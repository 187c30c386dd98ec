#include "bake/import/companions.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "formats/io/lfs.hpp"
#include "formats/io/paths.hpp"
#include "formats/io/source.hpp"
#include "formats/io/text.hpp"

namespace brickyard {
namespace {

namespace fs = std::filesystem;

template <class T>
void add_once(std::vector<T>& list, T item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(std::move(item));
}

std::string from_uri(std::string_view uri) {
  if (uri.starts_with("file://")) uri.remove_prefix(7);
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    const char* digits = uri.data() + at + 1;
    std::uint8_t byte = 0;
    const bool escaped =
        uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    path += escaped ? static_cast<char>(byte) : uri[at];
    if (escaped) at += 2;
  }
  return path;
}

std::string as_utf8(std::string_view text) { return decode_text(bytes_of(text)).value_or(std::string(text)); }

/// What a written path may mean, likeliest first: all of it, then without its first folder, and so on.
std::vector<std::string> readings_of(std::string_view as_written) {
  std::vector<std::string> readings;
  for (std::size_t slash = std::string_view::npos;;) {
    const std::string_view tail = as_written.substr(slash + 1);
    add_once(readings, std::string(tail));
    add_once(readings, as_utf8(from_uri(tail)));
    slash = as_written.find_first_of("/\\", slash + 1);
    if (slash == std::string_view::npos) return readings;
  }
}

}  // namespace

Result<fs::path> Companions::find(std::string_view as_written, const fs::path& named_in) {
  Provenance::Search& search = provenance_.searches.emplace_back(Provenance::Search{std::string(as_written), named_in});
  std::vector<fs::path> folders{named_in.parent_path()};
  add_once(folders, mesh_.parent_path());
  const std::vector<std::string> readings = readings_of(as_written);
  // Autodesk's tools unpack the textures of an FBX file into a folder named for it.
  const std::string media = extension_of(mesh_) == ".fbx" ? mesh_.stem().string() + ".fbm/" : "";
  std::vector<std::string> below_folders{""};
  for (const std::string& below : {media, std::string("textures/"), std::string("../textures/")})
    add_once(below_folders, below);
  for (const std::string& below : below_folders) {
    for (const std::string& reading : readings) {
      for (const fs::path& folder : folders) {
        if (auto found = find_path(folder, below + reading)) return search.found = *std::move(found);
      }
    }
  }

  std::string places;
  for (const fs::path& folder : folders) places += (folder.empty() ? "." : folder.string()) + ", ";
  if (!media.empty()) places += media + ", ";
  return bad_input(fmt::format("\"{}\" is not found; tried it, with and without its folders, in {}{}",
                               as_utf8(as_written), places, "and in a folder \"textures\" there or one level up"));
}

Result<Bytes> Companions::read(const fs::path& path, std::uint64_t limit) {
  add_once(files_read_, path);
  provenance_.readings.push_back({path});
  Result<Bytes> content = read_file(path, limit);
  if (!content && content.error().fault == Fault::machine) soundness_ = fail(content.error());
  if (!content) return content;
  provenance_.readings.back().content = hash_of(*content);
  if (is_lfs_pointer(*content)) return bad_input(fmt::format("{}: {}", path.string(), lfs_pointer_message));
  return content;
}

void Companions::report_lost(std::string_view kind, const Error& why) {
  add_once(lost_, fmt::format("{}: {} {}", mesh_.string(), kind, why.message));
}

void Companions::report_unread(std::string_view what) {
  add_once(unread_, fmt::format("{}: some of its shapes are not read: {}", mesh_.string(), what));
}

}  // namespace brickyard
