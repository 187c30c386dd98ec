#include "bake/scene/sources.hpp"

#include <utility>

#include "formats/io/paths.hpp"
#include "formats/level/read.hpp"

namespace brickyard {
namespace {

namespace fs = std::filesystem;

std::vector<FileStamp> stamps_of(const std::vector<fs::path>& files) {
  std::vector<FileStamp> stamps;
  for (const fs::path& file : files) stamps.push_back(FileStamp::of(file));
  return stamps;
}

template <class Content>
auto read_content(const fs::path& path, const Sources::Importer& importer) {
  if constexpr (std::is_same_v<Content, Asset>) {
    if (is_voxel_file(path)) return Asset::read_voxels(path);
    return (importer ? importer(path) : import_mesh(path)).map([](ImportedMesh mesh) {
      return Asset(std::move(mesh));
    });
  } else if constexpr (std::is_same_v<Content, const Level>) {
    return read_level(path);
  } else if constexpr (std::is_same_v<Content, const HeightMap>) {
    return read_height_map(path);
  } else {
    return read_catalog_picture(path);
  }
}

}  // namespace

FileStamp FileStamp::of(const fs::path& path) {
  std::error_code ignored;
  return {fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
}

template <class Content>
Sources::Entry<Content> Sources::read(const fs::path& path) const {
  const FileStamp before = FileStamp::of(path);
  auto content = read_content<Content>(path, importer_);
  Entry<Content> entry{.files = {path}};
  entry.content =
      std::move(content).map([](auto&& it) { return std::make_shared<Content>(std::forward<decltype(it)>(it)); });
  if constexpr (std::is_same_v<Content, Asset>) {
    if (entry.content) entry.files = (*entry.content)->files_read();
    // A file that is lost may turn up beside it.
    if (!entry.content || !(*entry.content)->missing_textures().empty()) entry.files.push_back(path.parent_path());
  } else if constexpr (std::is_same_v<Content, const Level>) {
    for (const MaterialFile& included : entry.content ? (*entry.content)->includes : std::vector<MaterialFile>())
      entry.files.push_back(find_path(path.parent_path(), included.source.path).value_or(path));
  }
  entry.when_read = entry.last_seen = stamps_of(entry.files);
  entry.when_read.front() = before;
  return entry;
}

template <class Content>
Result<std::shared_ptr<Content>> Sources::find(Entries<Content>& entries, const fs::path& path) {
  // Levels in two folders spell one file in two ways. A link to a file is another, since its neighbours are others.
  const fs::path name = identity_of(path.has_parent_path() ? path.parent_path() : ".") / path.filename();
  std::unique_lock lock(mutex_);
  if (const auto known = entries.find(name); known != entries.end()) {
    known->second.used = true;
    return known->second.content;
  }
  lock.unlock();
  Entry<Content> entry = read<Content>(path);
  lock.lock();
  return entries.emplace(name, std::move(entry)).first->second.content;
}

template <class Content>
bool Sources::refresh(Entries<Content>& entries) const {
  bool any = false;
  for (auto& [path, entry] : entries) {
    const std::vector<FileStamp> now = stamps_of(entry.files);
    if (std::exchange(entry.last_seen, now) != now || now == entry.when_read) continue;
    entry.when_read = now;
    Entry<Content> fresh = read<Content>(path);
    if (!fresh.content && entry.content) continue;
    entry = std::move(fresh);
    any = true;
  }
  return any;
}

Result<std::shared_ptr<Asset>> Sources::asset(const fs::path& path) { return find(assets_, path); }
Result<std::shared_ptr<const Level>> Sources::level(const fs::path& path) { return find(levels_, path); }
Result<std::shared_ptr<const Image>> Sources::image(const fs::path& path) { return find(images_, path); }
Result<std::shared_ptr<const HeightMap>> Sources::height_map(const fs::path& path) { return find(height_maps_, path); }

bool Sources::refresh() {
  const bool assets = refresh(assets_), levels = refresh(levels_), images = refresh(images_);
  return refresh(height_maps_) || assets || levels || images;
}

void Sources::forget_unused() {
  const auto sweep = [](auto& entries) {
    for (auto entry = entries.begin(); entry != entries.end();) {
      entry = std::exchange(entry->second.used, false) ? std::next(entry) : entries.erase(entry);
    }
  };
  sweep(assets_);
  sweep(levels_);
  sweep(images_);
  sweep(height_maps_);
}

Finding lost_source(const Error& error, std::string object) {
  return {"missing-source", Severity::error, error.message, std::move(object)};
}

fs::path identity_of(const fs::path& path) {
  std::error_code error;
  const fs::path canonical = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path.lexically_normal() : canonical;
}

}  // namespace brickyard
