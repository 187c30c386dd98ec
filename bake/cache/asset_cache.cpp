#include "bake/cache/asset_cache.hpp"

#include "bake/codec/value_codec.hpp"
#include "bake/import/companions.hpp"
#include "formats/io/source.hpp"

namespace brickyard {
namespace {

namespace fs = std::filesystem;

static_assert(field_count<ImportedMesh> == 5,
              "If a new field of ImportedMesh holds a path, add it to `move_paths`. Then correct this count");

/// The file's name counts, since it decides the format, and an OBJ file may take the material library of its name.
CacheFolder::Name entry_of(const fs::path& path, Hash content) {
  return {"assets", digest_of(encode_values(tool_version(), path.filename(), content))};
}

Hash content_of(const fs::path& path) { return read_file(path).map(hash_of).value_or(0); }

/// Puts another start in place of that of each path, and says whether all had it.
bool move_paths(ImportedMesh& imported, const std::string& from, const std::string& to) {
  bool all = true;
  const auto move = [&](auto& path) {
    const std::string text = path;
    all = all && text.starts_with(from) && !(from.empty() && text.starts_with('/'));
    if (all) path = to + text.substr(from.size());
  };
  for (std::string& message : imported.unread_geometry) move(message);  // Each starts with the mesh's path.
  for (fs::path& file : imported.files_read) move(file);
  for (Provenance::Reading& reading : imported.provenance.readings) move(reading.file);
  for (Provenance::Search& search : imported.provenance.searches) {
    move(search.named_in);
    if (!search.found.empty()) move(search.found);
  }
  return all;
}

/// The mesh file's own content is in the key.
bool still_holds(const Provenance& provenance, const fs::path& path) {
  Companions companions(path);
  const auto finds_the_same = [&](const Provenance::Search& it) {
    return companions.find(it.as_written, it.named_in).value_or(fs::path()) == it.found;
  };
  const auto reads_the_same = [](const Provenance::Reading& it) { return content_of(it.file) == it.content; };
  return std::ranges::all_of(provenance.searches, finds_the_same) &&
         std::all_of(provenance.readings.begin() + 1, provenance.readings.end(), reads_the_same);
}

}  // namespace

Result<ImportedMesh> import_through(CacheFolder& cache, const fs::path& path) {
  const std::string folder = fs::path(path).remove_filename();
  if (const std::optional<Bytes> bytes = cache.get(entry_of(path, content_of(path)))) {
    ImportedMesh kept;
    if (ValueDecoder(*bytes).read_all(kept) && move_paths(kept, "", folder) && still_holds(kept.provenance, path))
      return kept;
  }
  BY_TRY(ImportedMesh imported, import_mesh(path));
  Mesh mesh = std::move(imported.mesh);  // So that it is not copied with the paths.
  ImportedMesh portable = imported;
  portable.mesh = std::move(mesh);
  if (imported.missing_textures.empty() && move_paths(portable, folder, ""))
    cache.put(entry_of(path, imported.provenance.readings.front().content), encode_values(portable));
  imported.mesh = std::move(portable.mesh);
  return imported;
}

}  // namespace brickyard
