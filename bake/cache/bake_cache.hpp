#pragma once

#include "bake/cache/cache_folder.hpp"
#include "bake/cache/keys.hpp"
#include "bake/compose/bake.hpp"
#include "bake/compose/stores.hpp"

namespace brickyard {

/// Keeps a bake's prepared meshes and chunks in a cache, and finds those that any bake left there.
///
/// A file for each chunk would take longer to open than many take to bake. So the chunks of a region are one *bundle*,
/// whose key is made from theirs. Where that is missing, the chunks are sought in the region's other bundles.
class BakeCache final : public MeshStore, public ChunkStore {
 public:
  explicit BakeCache(CacheFolder& folder) : folder_(folder) {}

  [[nodiscard]] BakeStores stores() { return {this, this}; }

  void begin(const Scene& scene) override;
  std::optional<BinnedMesh> recall_mesh(std::size_t step, const MipChains& textures) override;
  void keep_mesh(std::size_t step, const MipChains& textures, const PreparedMesh& mesh, const ChunkBox& reach) override;
  Result<Recalled> recall_chunks(const Plan& plan, Jobs jobs) override;
  void keep_chunks(const Plan& plan, Jobs jobs, std::span<const ChunkOutcome> outcomes) override;

 private:
  struct Bundle {
    std::vector<Digest> chunks;
    CacheFolder::Name contents;  ///< The entry that lists `chunks`, on the region's own shelf.
  };

  [[nodiscard]] Bundle bundle_of(const Plan& plan, Jobs jobs) const;
  /// Fills those of `outcomes` that another bundle has and that are still empty, and says how many.
  std::size_t take_from(const Bundle& other, const Bundle& wanted, std::span<std::optional<ChunkOutcome>> outcomes);

  CacheFolder& folder_;
  const Scene* scene_ = nullptr;
  std::optional<BakeKeys> keys_;
};

}  // namespace brickyard
