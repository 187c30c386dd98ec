#pragma once

#include <filesystem>
#include <vector>

#include "bake/compose/stopwatch.hpp"
#include "cli/scene_bake.hpp"

namespace brickyard::cli {

/// Says how each of several levels fared, as it comes, and sums them up.
class BakeTally {
 public:
  explicit BakeTally(Console& console) : console_(console) {}

  void add(const std::filesystem::path& input, const std::filesystem::path& output, Result<BakeAnswer> answer);
  /// Gives the worst status of any level.
  [[nodiscard]] Status finish();

 private:
  Console& console_;
  Stopwatch watch_;
  std::vector<JsonObject> levels_;
  std::vector<std::string> failed_;
  ChunkCounts chunks_;
  std::uint64_t bytes_ = 0;
  Status worst_ = Status::done;
};

}  // namespace brickyard::cli
