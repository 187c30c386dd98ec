#include "bake/cache/bake_cache.hpp"

#include <cassert>

#include "bake/codec/value_codec.hpp"

namespace brickyard {
namespace {

/// How many of a region's bundles are searched. Every level that has voxels there adds one with each change.
constexpr std::size_t bundles_searched = 256;

/// A quick mesh is prepared sooner than a file is read.
bool is_worth_keeping(const Placement& placement) {
  return !placement.voxels && !placement.terrain && !is_quick_to_prepare(placement);
}

/// What a prepared mesh points to and the scene has already.
std::vector<std::shared_ptr<const void>> borrowed_by(const Placement& placement, const MipChains& textures) {
  std::vector<std::shared_ptr<const void>> all = {placement.mesh};
  for (const auto& image : images_of(*placement.mesh)) all.push_back(textures.at(image.get()));
  return all;
}

CacheFolder::Name chunks_entry(Digest bundle) { return {"chunks", bundle}; }

}  // namespace

void BakeCache::begin(const Scene& scene) {
  scene_ = &scene;
  keys_.emplace(scene);
}

std::optional<BinnedMesh> BakeCache::recall_mesh(std::size_t step, const MipChains& textures) {
  const Placement& placement = scene_->placements[step];
  const auto bytes = is_worth_keeping(placement) ? folder_.get({"meshes", keys_->of_placement(step)}) : std::nullopt;
  if (!bytes) return std::nullopt;
  ValueDecoder in(*bytes);
  for (const auto& pointer : borrowed_by(placement, textures)) in.know(pointer);
  BinnedMesh found;
  return in.read_all(found.mesh, found.reach) ? std::optional(std::move(found)) : std::nullopt;
}

void BakeCache::keep_mesh(std::size_t step, const MipChains& textures, const PreparedMesh& mesh,
                          const ChunkBox& reach) {
  if (!is_worth_keeping(scene_->placements[step])) return;
  ValueEncoder out;
  for (const auto& pointer : borrowed_by(scene_->placements[step], textures)) out.know(pointer.get());
  out.write(mesh, reach);
  folder_.put({"meshes", keys_->of_placement(step)}, out.take());
}

BakeCache::Bundle BakeCache::bundle_of(const Plan& plan, Jobs jobs) const {
  assert(plan.scene == scene_);
  Bundle bundle;
  for (const Plan::Job& job : jobs) bundle.chunks.push_back(keys_->of_chunk(plan, job));
  bundle.contents = {"regions/" + keys_->of_region(region_of(jobs.front().chunk)).text(),
                     digest_of(encode_values(bundle.chunks))};
  return bundle;
}

std::size_t BakeCache::take_from(const Bundle& other, const Bundle& wanted,
                                 std::span<std::optional<ChunkOutcome>> outcomes) {
  std::map<Digest, std::size_t> missing;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (!outcomes[i]) missing.emplace(wanted.chunks[i], i);
  }
  if (std::ranges::none_of(other.chunks, [&](Digest key) { return missing.contains(key); })) return 0;
  const std::optional<Bytes> bytes = folder_.get(chunks_entry(other.contents.key));
  std::vector<ChunkOutcome> held;
  if (!bytes || !ValueDecoder(*bytes).read_all(held) || held.size() != other.chunks.size()) return 0;
  std::size_t taken = 0;
  for (std::size_t i = 0; i < held.size(); ++i) {
    const auto place = missing.find(other.chunks[i]);
    if (place == missing.end()) continue;
    outcomes[place->second] = std::move(held[i]);
    ++taken;
  }
  return taken;
}

Result<ChunkStore::Recalled> BakeCache::recall_chunks(const Plan& plan, Jobs jobs) {
  const Bundle wanted = bundle_of(plan, jobs);
  Recalled recalled{std::vector<std::optional<ChunkOutcome>>(jobs.size())};
  std::size_t missing = jobs.size() - take_from(wanted, wanted, recalled.outcomes);
  if (missing == 0) {
    recalled.are_kept = folder_.get(wanted.contents).has_value();
    return recalled;
  }
  const std::vector<Digest> others = folder_.list(wanted.contents.shelf);
  for (std::size_t i = 0; i < std::min(others.size(), bundles_searched) && missing > 0; ++i) {
    Bundle other{.contents = {wanted.contents.shelf, others[i]}};
    const std::optional<Bytes> list = folder_.peek(other.contents);
    if (list && ValueDecoder(*list).read_all(other.chunks)) missing -= take_from(other, wanted, recalled.outcomes);
  }
  return recalled;
}

void BakeCache::keep_chunks(const Plan& plan, Jobs jobs, std::span<const ChunkOutcome> outcomes) {
  const Bundle bundle = bundle_of(plan, jobs);
  folder_.put(chunks_entry(bundle.contents.key), encode_values(outcomes));
  folder_.put(bundle.contents, encode_values(bundle.chunks));
}

}  // namespace brickyard
