#include "cli/command_cache.hpp"

#include "bake/cache/asset_cache.hpp"

namespace brickyard::cli {

Option CommandCache::folder_option() {
  return option("--cache", "DIR", "Keep what is baked there, and bake only what is not", path_);
}

Option CommandCache::limit_option() {
  return size_option("--cache-limit", "Past this, what was used longest ago leaves it (default: 10G)", limit_);
}

Result<> CommandCache::open(Sources& sources) {
  if (path_.empty()) return {};
  BY_TRY(folder_, CacheFolder::open(path_, limit_));
  bakes_.emplace(*folder_);
  sources.import_with([this](const std::filesystem::path& path) { return import_through(*folder_, path); });
  return {};
}

void CommandCache::prune() {
  if (folder_) folder_->prune();
}

void CommandCache::finish(Console& console) const {
  if (const auto trouble = folder_ ? folder_->trouble() : std::nullopt) console.tell("warning: " + *trouble);
}

}  // namespace brickyard::cli
