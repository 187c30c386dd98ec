#include "bake/compose/loose.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "bake/compose/chunk_baker.hpp"
#include "bake/lint/object_findings.hpp"
#include "bake/lint/voxel_findings.hpp"
#include "formats/json/literals.hpp"
#include "formats/package/chunk_codec.hpp"
#include "runtime/debris/pose.hpp"

namespace brickyard {
namespace {

/// A piece is in memory for as long as its package is open.
constexpr std::size_t chunks_limit = 4096;

Extents extents_of(const Placement& placement, double voxel_size) {
  Extents extents{glm::dvec3(HUGE_VAL), glm::dvec3(-HUGE_VAL)};
  for (const glm::vec3& position : placement.mesh->positions) {
    const glm::dvec3 at = placement.transform * glm::dvec4(position, 1);
    extents = {glm::min(extents.low, at), glm::max(extents.high, at)};
  }
  return extents.grown(voxel_size);
}

bool reworks(const Placement& placement) {
  return placement.operation != Operation::add && placement.operation != Operation::anchor;
}

/// A loose asset is baked alone, so a style cannot see what its relief would grow into.
Placement kept_within(Placement placement) {
  if (!placement.style) return placement;
  PlacedStyle style = *placement.style;
  BoundRules rules = *style.rules;
  for (BoundRule& rule : rules) {
    if (rule.given.add) rule.given.add = glm::dvec2(0);
  }
  style.rules = std::make_shared<const BoundRules>(std::move(rules));
  placement.style = std::make_shared<const PlacedStyle>(std::move(style));
  return placement;
}

/// Applies the rules that need a loose asset's voxels, which the bake of the rest never sees.
class LooseChecks {
 public:
  explicit LooseChecks(const Scene& scene) : scene_(scene) {
    for (const Placement& placement : scene.placements) {
      if (!placement.is_loose) meshes_seen_.insert(use_of(placement));
    }
  }

  void check_mesh(const Placement& asset, const PreparedMesh& mesh) {
    std::optional<Finding> finding = open_mesh_finding(asset, mesh, scene_);
    if (finding && meshes_seen_.insert(use_of(asset)).second) findings_.push_back(*std::move(finding));
  }

  void check_chunk(const Placement& asset, ChunkCoord at, const Chunk& chunk) {
    if (!chunk.empty()) effective_entries_.insert(asset.entry);
    for (const Spawn& spawn : scene_.spawns) {
      const VoxelCoord clearance = clearance_of(spawn, scene_);
      if (chunk_of(clearance) == at && buries(chunk, clearance, scene_))
        findings_.push_back(buried_spawn_finding(spawn, asset, scene_));
    }
  }

  /// A prefab has an effect as a whole. So a piece speaks for the fixed objects beside it, and they answer for an asset
  /// of which nothing is left.
  void hand_to(Scene& rest) {
    std::set<std::uint32_t> answered = effective_entries_;
    for (Placement& fixed : rest.placements) {
      answered.insert(fixed.entry);
      if (!fixed.is_painted && effective_entries_.contains(fixed.entry)) fixed.marks_loose = true;
    }
    for (const Placement& placement : scene_.placements) {
      if (placement.entry < scene_.objects.size() && answered.insert(placement.entry).second)
        findings_.push_back(no_effect_finding(placement, scene_));
    }
    rest.findings.insert(rest.findings.end(), findings_.begin(), findings_.end());
  }

 private:
  /// Uses that agree in this share one finding.
  using MeshUse = std::tuple<const Mesh*, Fill, bool>;
  static MeshUse use_of(const Placement& it) { return {it.mesh.get(), it.fill, it.waived.contains("open-mesh")}; }

  const Scene& scene_;
  std::set<MeshUse> meshes_seen_;
  std::set<std::uint32_t> effective_entries_;
  std::vector<Finding> findings_;
};

/// Adds the placements that left a mark to `effective`.
Result<LoosePiece> bake_piece(const Scene& own, ChunkBaker& baker, LooseChecks& checks,
                              std::set<std::uint32_t>& effective) {
  BY_TRY(const Plan plan, make_plan(own));
  if (plan.jobs.size() > chunks_limit) {
    return bad_input(own.file + ": the loose asset " + quote_briefly(own.placements.front().object) +
                     " is past the limit of " + std::to_string(chunks_limit) + " chunks");
  }
  checks.check_mesh(own.placements.front(), *plan.mesh(0));
  LoosePiece piece;
  for (const Plan::Job& job : plan.jobs) {
    BakedChunk baked = baker.bake(plan, job);
    effective.insert(baked.effective_steps.begin(), baked.effective_steps.end());
    checks.check_chunk(own.placements.front(), job.chunk, baked.chunk);
    baked.chunk.filled().for_each([&](int slot) {
      if (baked.chunk.brick(slot).has_anchors()) baked.chunk.edit(slot).remove_anchors(BrickMask::full());
    });
    if (!baked.chunk.empty()) piece.chunks[job.chunk] = encode_chunk(baked.chunk, own.catalog.materials);
  }
  return piece;
}

void add_piece(LoosePiece piece, const Placement& asset, Scene& scene) {
  for (FittingWish& wish : scene.fitting_wishes) {
    if (wish.is_hosted_by(asset)) wish.loose_hosts.push_back(static_cast<std::uint32_t>(scene.catalog.loose.size()));
  }
  scene.catalog.loose.push_back(std::move(piece));
}

}  // namespace

Result<std::optional<Scene>> set_loose_apart(const Scene& scene) {
  if (std::ranges::none_of(scene.placements, &Placement::is_loose)) return std::nullopt;
  const double voxel_size = scene.catalog.voxel_size;
  std::vector<Extents> extents;
  for (const Placement& placement : scene.placements) {
    extents.push_back(placement.is_loose || reworks(placement) ? extents_of(placement, voxel_size) : Extents());
  }
  Scene rest = scene;
  Scene own{.file = scene.file, .catalog = {.voxel_size = voxel_size, .materials = scene.catalog.materials}};
  const auto baker = std::make_unique<ChunkBaker>();
  LooseChecks checks(scene);
  for (std::size_t step = 0; step < extents.size(); ++step) {
    if (!scene.placements[step].is_loose) continue;
    std::vector<std::size_t> steps = {step};
    for (std::size_t later = step + 1; later < extents.size(); ++later) {
      if (reworks(scene.placements[later]) && extents[later].overlaps(extents[step])) steps.push_back(later);
    }
    own.placements.clear();
    for (const std::size_t chosen : steps) own.placements.push_back(kept_within(scene.placements[chosen]));
    std::set<std::uint32_t> effective;
    BY_TRY(LoosePiece piece, bake_piece(own, *baker, checks, effective));
    if (!piece.chunks.empty()) add_piece(std::move(piece), scene.placements[step], rest);
    for (const std::uint32_t place : effective) rest.placements[steps[place]].marks_loose = true;
  }
  std::erase_if(rest.placements, [](const Placement& placement) { return placement.is_loose; });
  checks.hand_to(rest);
  return rest;
}

}  // namespace brickyard
