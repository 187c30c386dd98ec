#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <vector>

#include "bake/cache/digest.hpp"
#include "bake/compose/chunk_stage.hpp"
#include "formats/package/container.hpp"

namespace brickyard {

/// The `number`th of `count` parts of a bake, from 1.
struct ShardPlace {
  /// A merge has all of them open.
  static constexpr int count_limit = 1000;

  int number = 1, count = 1;
};

/// A shard's share of the jobs, in their order. Each region is dealt out by itself, by the work in its chunks, so an
/// edit moves no chunk of another region to another machine's cache.
[[nodiscard]] std::vector<Plan::Job> jobs_of_shard(const Plan& plan, ShardPlace place);

struct ShardReport {
  ChunkCounts chunks;
  std::uint64_t bytes = 0;
};

/// Bakes a shard's chunks. The first shard also holds the scene, so that a merge needs no other file.
[[nodiscard]] Result<ShardReport> bake_shard(const Scene& scene, ShardPlace place, Sink& sink,
                                             const BakeProgress& progress = {}, const BakeStores& stores = {});

/// All shards of one bake. To merge them, bake their scene with this as its store of chunks: it has every one.
class ShardSet final : public ChunkStore {
 public:
  /// Refuses a shard that is missing, given twice, or from another bake or tool version than the rest.
  [[nodiscard]] static Result<ShardSet> open(std::span<const std::filesystem::path> paths);

  [[nodiscard]] Result<Scene> read_scene() const;

  Result<Recalled> recall_chunks(const Plan& plan, Jobs jobs) override;
  void keep_chunks(const Plan& /*plan*/, Jobs /*jobs*/, std::span<const ChunkOutcome> /*outcomes*/) override {}

  /// A shard's table of contents.
  struct Contents {
    ShardPlace place;
    Digest scene;
    std::vector<Blob> scene_parts;
    std::map<RegionCoord, Blob> regions;
  };

 private:
  struct Shard {
    Container file;
    Contents contents;
  };

  [[nodiscard]] static Result<Shard> open_one(const std::filesystem::path& path);

  std::map<int, Shard> shards_;  // By number.
};

}  // namespace brickyard
