#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "bake/cache/digest.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// Bytes by key, a file each. Any number of threads and processes may share one, with no lock: an entry takes its name
/// when it is whole, and one that fails its checksum counts as missing. Times decide what is pruned, never what is
/// true.
class CacheFolder {
 public:
  static constexpr std::uint64_t default_limit = 10'000'000'000;

  struct Name {
    std::string shelf;  ///< A sub-folder.
    Digest key;
  };

  /// Makes the folder if need be. `limit` is in bytes.
  [[nodiscard]] static Result<std::unique_ptr<CacheFolder>> open(const std::filesystem::path& folder,
                                                                 std::uint64_t limit = default_limit);

  /// The entry now counts as used.
  [[nodiscard]] std::optional<Bytes> get(const Name& name) const;
  /// The same, but it does not.
  [[nodiscard]] std::optional<Bytes> peek(const Name& name) const;
  /// A failure costs a later bake some time and no more, so it is only kept for `trouble`.
  void put(const Name& name, ByteView content);
  /// The keys on a shelf, from the last used.
  [[nodiscard]] std::vector<Digest> list(const std::string& shelf) const;

  /// If the entries are past the limit, removes the least recently used until a tenth of it is free.
  void prune();
  /// Why the first entry that could not be written was not.
  [[nodiscard]] std::optional<std::string> trouble() const;

 private:
  CacheFolder(std::filesystem::path root, std::uint64_t limit);
  [[nodiscard]] std::filesystem::path path_of(const Name& name) const;
  [[nodiscard]] std::uint64_t tallied_blocks() const;

  std::filesystem::path root_;
  /// A byte is appended for each block that is written, so its length tells when to prune, without a look at every
  /// file.
  std::filesystem::path tally_;
  std::uint64_t limit_;
  bool tally_is_whole_;
  mutable std::mutex mutex_;
  std::optional<std::string> trouble_;
};

}  // namespace brickyard
