#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "bake/scene/asset.hpp"
#include "bake/scene/finding.hpp"
#include "formats/image/image.hpp"
#include "formats/io/result.hpp"
#include "formats/level/level.hpp"

namespace brickyard {

/// What tells, without reading it, that a file was written again. All files that do not exist have the same one.
struct FileStamp {
  std::filesystem::file_time_type written;
  std::uintmax_t bytes = 0;

  [[nodiscard]] static FileStamp of(const std::filesystem::path& path);
  bool operator==(const FileStamp&) const = default;
};

/// The files that a level names, each read once.
class Sources {
 public:
  enum class Faults : std::uint8_t { refuse, forgive };

  using Importer = std::function<Result<ImportedMesh>(const std::filesystem::path&)>;

  explicit Sources(Faults faults = Faults::refuse) : faults_(faults) {}

  /// In place of `import_mesh`. Several threads may call it at once.
  void import_with(Importer importer) { importer_ = std::move(importer); }

  /// Whether a scene goes on without an asset or a prefab that cannot be read.
  [[nodiscard]] bool forgiving() const { return faults_ == Faults::forgive; }

  /// Several threads may ask for different files at once.
  [[nodiscard]] Result<std::shared_ptr<Asset>> asset(const std::filesystem::path& path);
  [[nodiscard]] Result<std::shared_ptr<const Level>> level(const std::filesystem::path& path);
  [[nodiscard]] Result<std::shared_ptr<const Image>> image(const std::filesystem::path& path);
  [[nodiscard]] Result<std::shared_ptr<const HeightMap>> height_map(const std::filesystem::path& path);

  /// Reads again each file that has changed and then stayed the same since the last call, and says whether any gave
  /// something new. One that has become unreadable, as while it is being written, keeps what it last gave.
  bool refresh();
  /// Drops what nobody has asked for since the last call.
  void forget_unused();

 private:
  template <class Content>
  struct Entry {
    Result<std::shared_ptr<Content>> content;
    std::vector<std::filesystem::path> files;
    std::vector<FileStamp> when_read, last_seen;
    bool used = true;
  };
  template <class Content>
  using Entries = std::map<std::filesystem::path, Entry<Content>>;

  template <class Content>
  Entry<Content> read(const std::filesystem::path& path) const;
  template <class Content>
  Result<std::shared_ptr<Content>> find(Entries<Content>& entries, const std::filesystem::path& path);
  template <class Content>
  bool refresh(Entries<Content>& entries) const;

  Faults faults_;
  Importer importer_;
  std::mutex mutex_;
  Entries<Asset> assets_;
  Entries<const Level> levels_;
  Entries<const Image> images_;
  Entries<const HeightMap> height_maps_;
};

/// The finding for an object that is left out because of this error.
[[nodiscard]] Finding lost_source(const Error& error, std::string object);

/// One name for a file, by whichever path or link it is reached.
[[nodiscard]] std::filesystem::path identity_of(const std::filesystem::path& path);

}  // namespace brickyard
