#include "bake/cache/cache_folder.hpp"

#include <algorithm>
#include <charconv>
#include <random>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/io/source.hpp"

namespace brickyard {
namespace {

namespace fs = std::filesystem;

/// Files are counted in whole blocks, as a disk stores them.
constexpr std::uint64_t block_bytes = 4096;
constexpr std::string_view entry_ending = ".entry", unfinished_ending = ".part";

std::uint64_t blocks_of(std::uint64_t bytes) { return (bytes + block_bytes - 1) / block_bytes; }

/// It covers the key too, so an entry under another's name fails it.
Hash checksum_of(Digest key, ByteView content) { return hash_of(content) ^ key.high ^ std::rotl(key.low, 1); }

bool append_to(const fs::path& path, int flags, std::initializer_list<ByteView> parts) {
  const int file = ::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | flags, 0666);
  if (file < 0) return false;
  bool good = true;
  for (ByteView rest : parts) {
    while (good && !rest.empty()) {
      const ssize_t written = ::write(file, rest.data(), rest.size());
      good = written >= 0 || errno == EINTR;
      rest = rest.subspan(std::max<ssize_t>(written, 0));
    }
  }
  return ::close(file) == 0 && good;
}

struct StoredFile {
  fs::path path;
  Digest key;
  std::pair<std::time_t, long> used;
  std::uint64_t blocks = 0;
};

/// Those whose names are a cache's, from the last used.
std::vector<StoredFile> stored_files(const fs::path& folder) {
  constexpr std::size_t digits = 16;
  std::vector<StoredFile> files;
  std::vector<fs::path> folders = {folder};
  // Another job may remove a folder at any moment, which would end a recursive iterator.
  while (!folders.empty()) {
    std::error_code error;
    fs::directory_iterator entry(folders.back(), error);
    for (folders.pop_back(); !error && entry != fs::directory_iterator(); entry.increment(error)) {
      struct stat status{};
      if (::lstat(entry->path().c_str(), &status) != 0) continue;
      if (S_ISDIR(status.st_mode)) folders.push_back(entry->path());
      const std::string name = entry->path().filename();
      if (name.size() < 2 * digits || !(name.ends_with(entry_ending) || name.ends_with(unfinished_ending))) continue;
      Digest key;
      std::from_chars(name.data(), &name[digits], key.high, 16);
      std::from_chars(&name[digits], &name[2 * digits], key.low, 16);
      if (!name.starts_with(key.text())) continue;
      files.push_back({entry->path(), key, {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}, blocks_of(status.st_size)});
    }
  }
  std::ranges::sort(files, std::greater(), &StoredFile::used);
  return files;
}

}  // namespace

CacheFolder::CacheFolder(fs::path root, std::uint64_t limit)
    : root_(std::move(root)), tally_(root_ / "tally"), limit_(limit), tally_is_whole_(tallied_blocks() != 0) {}

Result<std::unique_ptr<CacheFolder>> CacheFolder::open(const fs::path& folder, std::uint64_t limit) {
  std::error_code error;
  if (fs::create_directories(folder, error); error) {
    return fail(error == std::errc::no_space_on_device ? Fault::machine : Fault::input,
                folder.string() + ": cannot be the cache's folder: " + error.message());
  }
  // All is a level down, so that pruning never walks through files of the user's.
  return std::unique_ptr<CacheFolder>(new CacheFolder(folder / "bakes", limit));
}

fs::path CacheFolder::path_of(const Name& name) const {
  return root_ / name.shelf / name.key.text().append(entry_ending);
}

std::optional<Bytes> CacheFolder::peek(const Name& name) const {
  Result<Bytes> bytes = read_file(path_of(name));
  if (!bytes || bytes->size() < sizeof(Hash)) return std::nullopt;
  const auto checksum = ByteReader(ByteView(*bytes).last(sizeof(Hash))).get<Hash>();
  bytes->resize(bytes->size() - sizeof(Hash));
  if (checksum != checksum_of(name.key, *bytes)) return std::nullopt;
  return *std::move(bytes);
}

std::optional<Bytes> CacheFolder::get(const Name& name) const {
  std::optional<Bytes> content = peek(name);
  if (content) ::utimensat(AT_FDCWD, path_of(name).c_str(), nullptr, 0);
  return content;
}

// There is no sync: what a power cut tears fails its checksum.
void CacheFolder::put(const Name& name, ByteView content) {
  ByteWriter checksum;
  checksum.put(checksum_of(name.key, content));
  const fs::path path = path_of(name);
  // Jobs in containers, or on other machines, can have the same process id.
  const fs::path unfinished = path.string() + std::to_string(std::random_device()()).append(unfinished_ending);
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  // The tally comes first, so that a kill leaves it too high and never too low.
  if (!error && append_to(tally_, 0, {Bytes(blocks_of(content.size() + sizeof(Hash)))}) &&
      append_to(unfinished, O_EXCL, {content, checksum.view()}) && ::rename(unfinished.c_str(), path.c_str()) == 0)
    return;
  if (!error) error = {errno, std::generic_category()};
  ::unlink(unfinished.c_str());
  if (error == std::errc::no_such_file_or_directory) return;  // Another job has pruned it.
  const std::scoped_lock lock(mutex_);
  if (!trouble_) trouble_ = root_.parent_path().string() + ": cannot write to the cache: " + error.message();
}

std::vector<Digest> CacheFolder::list(const std::string& shelf) const {
  std::vector<Digest> keys;
  for (const StoredFile& file : stored_files(root_ / shelf)) keys.push_back(file.key);
  return keys;
}

std::uint64_t CacheFolder::tallied_blocks() const {
  std::error_code error;
  const std::uint64_t blocks = fs::file_size(tally_, error);
  return error ? 0 : blocks;
}

void CacheFolder::prune() {
  const std::uint64_t before = tallied_blocks(), most = limit_ / block_bytes;
  if (std::exchange(tally_is_whole_, true) && before <= most) return;
  std::vector<StoredFile> files = stored_files(root_);
  std::uint64_t blocks = 0;
  for (const StoredFile& file : files) blocks += file.blocks;
  for (const std::uint64_t goal = blocks > most ? most - most / 10 : most; blocks > goal; files.pop_back()) {
    ::unlink(files.back().path.c_str());
    ::rmdir(files.back().path.parent_path().c_str());
    blocks -= files.back().blocks;
  }
  std::error_code ignored;
  fs::resize_file(tally_, blocks + std::max(tallied_blocks(), before) - before, ignored);
}

std::optional<std::string> CacheFolder::trouble() const {
  const std::scoped_lock lock(mutex_);
  return trouble_;
}

}  // namespace brickyard
