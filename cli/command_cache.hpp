#pragma once

#include "bake/cache/bake_cache.hpp"
#include "bake/scene/sources.hpp"
#include "cli/frame/command.hpp"

namespace brickyard::cli {

/// A command's `--cache` and `--cache-limit`. Without the first, all that it does is nothing.
class CommandCache {
 public:
  [[nodiscard]] Option folder_option();
  [[nodiscard]] Option limit_option();

  /// From then on, `sources` imports through it.
  [[nodiscard]] Result<> open(Sources& sources);
  /// For one bake at a time.
  [[nodiscard]] BakeStores stores() { return bakes_ ? bakes_->stores() : BakeStores(); }
  /// After each level.
  void prune();
  /// Warns if anything could not be kept.
  void finish(Console& console) const;

 private:
  std::filesystem::path path_;
  std::uint64_t limit_ = CacheFolder::default_limit;
  std::unique_ptr<CacheFolder> folder_;
  std::optional<BakeCache> bakes_;
};

}  // namespace brickyard::cli
