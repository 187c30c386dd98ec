#pragma once

#include <filesystem>
#include <string>

#include "bake/cache/shard.hpp"
#include "cli/frame/command.hpp"
#include "cli/review/bake_review.hpp"

namespace brickyard::cli {

/// One scene on its way to one file.
struct SceneBake {
  const Scene& scene;
  std::filesystem::path output;
  BakeStores stores;
  BakeReview& review;
  double read_seconds = 0;
};

/// What `bake` or `merge` has to say of it. The file is written if the status is `done`.
struct BakeAnswer {
  Status status = Status::done;
  JsonObject json;
  std::string text;
  ChunkCounts chunks;
  std::uint64_t bytes = 0;
};

/// Tells the findings, and writes the package unless one is an error.
[[nodiscard]] Result<BakeAnswer> write_package(const SceneBake& job, Console& console);
[[nodiscard]] Result<BakeAnswer> write_shard(const SceneBake& job, ShardPlace place, Console& console);

/// "12 baked, 3,400 reused".
[[nodiscard]] std::string format_chunks(ChunkCounts chunks);

}  // namespace brickyard::cli
