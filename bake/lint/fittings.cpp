#include "bake/lint/fittings.hpp"

#include <map>

#include <fmt/core.h>

#include "bake/lint/wording.hpp"
#include "bake/scene/attribution.hpp"
#include "bake/voxelize/voxelizer.hpp"
#include "formats/json/literals.hpp"
#include "formats/package/chunk_codec.hpp"
#include "runtime/world/brick_materials.hpp"

namespace brickyard {
namespace {

/// Meets one wish after another, in spheres that double until nothing farther out could matter.
class FittingFinder {
 public:
  explicit FittingFinder(const Evidence& evidence) : evidence_(evidence), scene_(evidence.scene()) {}

  /// With no voxels if there are none.
  Result<Fitting> find(const FittingWish& wish) {
    BY_CHECK(search(wish, [&] { return narrow(wish.choice); }));
    Fitting fitting{.light = wish.light, .loose = found_.empty() ? std::nullopt : found_.front().loose};
    for (const Candidate& candidate : found_) fitting.voxels.push_back(candidate.at);
    std::ranges::sort(fitting.voxels);
    return fitting;
  }

  Result<bool> finds_any(const FittingWish& wish) {
    BY_CHECK(search(wish, [&] { return !found_.empty(); }));
    return !found_.empty();
  }

 private:
  static constexpr std::size_t kept_chunks = 64;

  using Holder = std::optional<std::uint32_t>;  // A loose piece, or the world.
  struct Candidate {
    double distance;
    Holder loose;
    VoxelCoord at;
    friend auto operator<=>(const Candidate&, const Candidate&) = default;
  };

  /// As it will be in the package. Null for air.
  Result<const Chunk*> read(Holder loose, ChunkCoord at) {
    const auto [kept, is_new] = chunks_.try_emplace({loose, at});
    std::shared_ptr<const Chunk>& chunk = kept->second;
    if (!is_new) return chunk.get();
    if (loose) {
      BY_TRY(Chunk own, decode_chunk(scene_.catalog.loose[*loose].chunks.at(at), scene_.catalog.materials));
      chunk = std::make_shared<const Chunk>(std::move(own));
    } else if (const ChunkEntry* entry = evidence_.chunks.find(at)) {
      BY_TRY(chunk, evidence_.chunks.read(*entry));
      if (scene_.checks.floating == FloatingPolicy::remove) {
        auto left = std::make_shared<Chunk>(*chunk);
        ChunkSupport support = entry->support;
        remove_floating(*left, scene_.catalog.materials, support, {});
        chunk = std::move(left);
      }
    }
    return chunk.get();
  }

  /// Takes the solid voxels of a chunk that are within reach and in `part`, and that `wanted` accepts.
  Result<> take(Holder loose, ChunkCoord at, const VoxelBox& part, const std::function<bool(VoxelCoord)>& wanted = {}) {
    BY_TRY(const Chunk* chunk, read(loose, at));
    if (!chunk) return {};
    const VoxelBox box = box_.intersection(part).intersection(voxels_of(at));
    bricks_in(box).for_each([&](BrickCoord place) {
      const Brick& brick = chunk->brick(slot_of(place));
      const BrickMask near = brick.occupancy() & BrickMask::of(box, place);
      if (near.none()) return;
      for_each_material(brick, near, [&](MaterialId material, const BrickMask& cells) {
        if (scene_.catalog.materials[material].form != Form::cube) return;
        cells.for_each([&](int cell) {
          const VoxelCoord voxel = first_voxel(place) + offset_of(cell);
          const double distance = glm::distance(glm::dvec3(voxel.vec()) + 0.5, middle_);
          if (distance <= reach_ && (!wanted || wanted(voxel))) found_.push_back({distance, loose, voxel});
        });
      });
    });
    return {};
  }

  /// The host's placements are voxelized again, to tell its voxels from those beside it.
  Result<> take_hosted(const FittingWish& wish, ChunkCoord at) {
    const Plan& plan = evidence_.plan;
    const auto job = std::ranges::lower_bound(plan.jobs, at, stored_before, &Plan::Job::chunk);
    if (job == plan.jobs.end() || job->chunk != at) return {};
    for (const std::uint32_t step : plan.steps_of(*job)) {
      const Placement& placement = scene_.placements[step];
      if (placement.operation != Operation::add || !wish.is_hosted_by(placement)) continue;
      if (plan.meshes[step].bounds.intersection(box_).empty()) continue;
      if (!voxelizer_) voxelizer_ = std::make_unique<Voxelizer>();
      if (!voxelizer_->voxelize(*plan.mesh(step), at)) continue;
      const glm::ivec3 origin = work_origin(at).vec();
      BY_CHECK(take({}, at, voxelizer_->region().moved(origin),
                    [&](VoxelCoord voxel) { return voxelizer_->kept().test(voxel - origin); }));
    }
    return {};
  }

  Result<> gather(const FittingWish& wish) {
    found_.clear();
    const bool any = wish.choice == FittingChoice::nearest;
    std::vector<ChunkCoord> near;
    chunks_in(box_).for_each([&](ChunkCoord at) { near.push_back(at); });
    for (const ChunkCoord at : near) {
      BY_CHECK(any ? take({}, at, box_) : take_hosted(wish, at));
      for (std::uint32_t loose = 0; loose < scene_.catalog.loose.size(); ++loose) {
        const bool counts = any || std::ranges::binary_search(wish.loose_hosts, loose);
        if (counts && scene_.catalog.loose[loose].chunks.contains(at)) BY_CHECK(take(loose, at, box_));
      }
    }
    return {};
  }

  Result<> search(const FittingWish& wish, const std::function<bool()>& suffices) {
    if (chunks_.size() > kept_chunks) chunks_.clear();
    middle_ = wish.position / scene_.catalog.voxel_size;
    const VoxelCoord at = voxel_at(wish.position, scene_);
    for (reach_ = 4; reach_ <= fitting_reach; reach_ *= 2) {
      box_ = VoxelBox{at, at + glm::ivec3(1)}.grown(reach_);
      BY_CHECK(gather(wish));
      if (suffices()) break;
    }
    return {};
  }

  /// Leaves the fitting among what was found, and tells whether a wider search would give the same.
  bool narrow(FittingChoice choice) {
    if (found_.empty()) return false;
    std::ranges::sort(found_);
    found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
    const Candidate nearest = found_.front();
    const double farthest = choice == FittingChoice::nearest ? nearest.distance + 1 : HUGE_VAL;
    std::erase_if(found_, [&](const Candidate& it) { return it.loose != nearest.loose || it.distance > farthest; });
    found_.resize(std::min(found_.size(), Fitting::voxels_limit));
    return farthest <= reach_ || found_.size() == Fitting::voxels_limit;
  }

  const Evidence& evidence_;
  const Scene& scene_;
  std::unique_ptr<Voxelizer> voxelizer_;
  std::map<std::pair<Holder, ChunkCoord>, std::shared_ptr<const Chunk>> chunks_;
  glm::dvec3 middle_{0};  // In voxels.
  int reach_ = 0;
  VoxelBox box_;
  std::vector<Candidate> found_;
};

Finding lost_fitting(const FittingWish& wish, const Scene& scene) {
  constexpr std::string_view rule = "lost-fitting";
  const VoxelCoord at = voxel_at(wish.position, scene);
  const bool hosted = wish.choice == FittingChoice::host;
  return {.rule = std::string(rule),
          .message = fmt::format("the light {} at {} finds no voxel{} within {:.8g} m, so it will never go out. {}",
                                 quote_briefly(wish.object), in_metres(at, scene), hosted ? " of its host" : "",
                                 fitting_reach * scene.catalog.voxel_size,
                                 hosted ? "Put it \"on\" an object that adds voxels, and close to that"
                                        : "Move it closer to what should hold it"),
          .object = wish.object,
          .at = at,
          .place = place_of_entry(wish.entry, scene),
          .is_waived = wish.waived.contains(rule)};
}

}  // namespace

Result<std::vector<Fitting>> find_fittings(const Evidence& evidence) {
  FittingFinder finder(evidence);
  std::vector<Fitting> fittings;
  for (const FittingWish& wish : evidence.scene().fitting_wishes) {
    BY_TRY(Fitting fitting, finder.find(wish));
    if (!fitting.voxels.empty()) fittings.push_back(std::move(fitting));
  }
  return fittings;
}

Result<> add_lost_fittings(const Evidence& evidence, std::vector<Finding>& findings) {
  FittingFinder finder(evidence);
  for (const FittingWish& wish : evidence.scene().fitting_wishes) {
    BY_TRY(const bool found, finder.finds_any(wish));
    if (!found) findings.push_back(lost_fitting(wish, evidence.scene()));
  }
  return {};
}

}  // namespace brickyard
