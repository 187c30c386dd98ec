#include "bake/lint/voxel_findings.hpp"

#include <numeric>

#include <fmt/core.h>

#include "bake/lint/wording.hpp"
#include "bake/scene/attribution.hpp"
#include "bake/voxelize/voxelizer.hpp"
#include "formats/json/literals.hpp"

namespace brickyard {
namespace {

/// A noisy scan can have millions of floating pieces.
constexpr std::size_t listed_pieces_limit = 100'000;

/// Tells which object made a voxel.
class VoxelOwners {
 public:
  explicit VoxelOwners(const Plan& plan) : plan_(plan) {}

  /// The last that adds it. Where the bounds of several hold it, they are voxelized again to tell.
  const Placement& of(VoxelCoord voxel) {
    const ChunkCoord chunk = chunk_of(voxel);
    const auto steps = plan_.steps_of(*std::ranges::lower_bound(plan_.jobs, chunk, stored_before, &Plan::Job::chunk));
    std::vector<std::uint32_t> suspects;
    for (const std::uint32_t step : steps) {
      if (plan_.scene->placements[step].operation == Operation::add && plan_.meshes[step].bounds.contains(voxel))
        suspects.push_back(step);
    }
    for (; suspects.size() > 1; suspects.pop_back()) {
      if (!voxelizer_) voxelizer_ = std::make_unique<Voxelizer>();
      if (voxelizer_->voxelize(*plan_.mesh(suspects.back()), chunk) &&
          voxelizer_->kept().test(voxel - work_origin(chunk).vec()))
        break;
    }
    return plan_.scene->placements[suspects.empty() ? steps.front() : suspects.back()];
  }

 private:
  const Plan& plan_;
  std::unique_ptr<Voxelizer> voxelizer_;
};

void add_ground(const Evidence& evidence, VoxelOwners& owners, std::vector<Finding>& findings) {
  const Scene& scene = evidence.scene();
  const double voxel_size = scene.catalog.voxel_size;
  const std::optional<int> layer = evidence.plan.ground_layer;
  const VoxelBox& bounds = evidence.totals.bounds;
  const std::uint64_t loose = evidence.floating.voxels(), all = evidence.totals.voxels;
  if (layer && *layer > bounds.max.y) {
    findings.push_back({.rule = "ground-misses",
                        .message = fmt::format(
                            "the ground at {:.8g} m is above the whole level, so every voxel is an anchor and nothing "
                            "can fall. The level starts at {:.8g} m: set \"ground\" to that",
                            *layer * voxel_size, bounds.min.y * voxel_size),
                        .at = bounds.min});
  }
  // Under "anchor", a level with no ground means its pieces to hold themselves.
  if (2 * loose <= all || (!layer && scene.checks.floating == FloatingPolicy::anchor)) return;
  const FloatingPiece& largest = *std::ranges::max_element(evidence.floating.pieces, {}, &FloatingPiece::voxels);
  const Placement& owner = owners.of(largest.at);
  int lowest = largest.at.y;
  for (const FloatingPart& part : evidence.floating.parts) {
    const ChunkEntry& entry = evidence.chunks.entries[part.entry];
    if (&evidence.floating.pieces[part.whole] == &largest)
      lowest = std::min(lowest, entry.support.pieces[part.piece].seed.in(entry.at).y);
  }
  const std::string ground =
      layer ? fmt::format("the ground is at {:.8g} m", *layer * voxel_size) : "there is no ground";
  std::string message = fmt::format(
      "{}, and nothing holds up {}% of the level. The largest such piece, of {}, starts at {:.8g} m: set \"ground\" to "
      "that, or move the piece down, or anchor it",
      ground, loose * 100 / all, quote_briefly(owner.object), lowest * voxel_size);
  findings.push_back(
      about(owner, scene, {.rule = "ground-misses", .message = std::move(message), .at = largest.at, .voxels = loose}));
}

Result<> add_buried_spawns(const Evidence& evidence, VoxelOwners& owners, std::vector<Finding>& findings) {
  const Scene& scene = evidence.scene();
  for (const Spawn& spawn : scene.spawns) {
    const VoxelCoord at = clearance_of(spawn, scene);
    const ChunkEntry* entry = evidence.chunks.find(chunk_of(at));
    if (!entry) continue;
    BY_TRY(const auto chunk, evidence.chunks.read(*entry));
    if (!buries(*chunk, at, scene)) continue;
    if (scene.checks.floating == FloatingPolicy::remove &&
        is_floating(*chunk, scene.catalog.materials, entry->support, at))
      continue;
    findings.push_back(buried_spawn_finding(spawn, owners.of(at), scene));
  }
  return {};
}

Finding edge_joint(const EdgeJoint& joint, std::uint64_t voxels, const Scene& scene, VoxelOwners& owners) {
  const Placement& owner = owners.of(joint.loose);
  const bool is_corner = glm::all(glm::notEqual(joint.loose.vec(), joint.held.vec()));
  std::string message =
      fmt::format("{} touches {} only {}, at {}, and only faces carry weight. Let them overlap by a voxel",
                  quote_briefly(owner.object), quote_briefly(owners.of(joint.held).object),
                  is_corner ? "at a corner" : "along an edge",
                  in_metres(VoxelCoord::of(glm::max(joint.loose.vec(), joint.held.vec())), scene));
  Finding finding =
      about(owner, scene, {.rule = "edge-joint", .message = std::move(message), .at = joint.loose, .voxels = voxels});
  finding.is_waived = finding.is_waived || owner.waived.contains("floating");
  return finding;
}

Finding floating_piece(const FloatingPiece& piece, const Scene& scene, VoxelOwners& owners) {
  const Placement& owner = owners.of(piece.at);
  const bool is_one = piece.voxels == 1;
  std::string message = fmt::format(
      "{} {} of {} at {} {} no anchor, and will fall when first hit. Join {} to something that stands, or add an "
      "anchor",
      with_commas(piece.voxels), is_one ? "voxel" : "voxels", quote_briefly(owner.object), in_metres(piece.at, scene),
      is_one ? "reaches" : "reach", is_one ? "it" : "them");
  return about(owner, scene,
               {.rule = "floating", .message = std::move(message), .at = piece.at, .voxels = piece.voxels});
}

/// One finding for them all, at the first that is not waived.
Finding unlisted_pieces(std::span<const FloatingPiece> pieces, std::span<const std::size_t> chosen, const Scene& scene,
                        VoxelOwners& owners) {
  const auto counts = [&](std::size_t i) { return !owners.of(pieces[i].at).waived.contains("floating"); };
  const VoxelCoord at = pieces[*std::find_if(chosen.begin(), chosen.end() - 1, counts)].at;
  std::uint64_t voxels = 0;
  for (const std::size_t i : chosen) voxels += pieces[i].voxels;
  std::string message = fmt::format(
      "{} more pieces reach no anchor, past the limit of {} that are listed. \"floating\": \"remove\" in the level's "
      "\"checks\" leaves them all out",
      with_commas(chosen.size()), with_commas(listed_pieces_limit));
  return about(owners.of(at), scene, {.rule = "floating", .message = std::move(message), .at = at, .voxels = voxels});
}

/// With the largest pieces first.
Result<> add_floating(const Evidence& evidence, VoxelOwners& owners, std::vector<Finding>& findings) {
  const Scene& scene = evidence.scene();
  if (scene.checks.floating == FloatingPolicy::anchor) return {};
  const std::vector<FloatingPiece>& pieces = evidence.floating.pieces;
  std::vector<std::size_t> order(pieces.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return pieces[i].voxels; });
  BY_TRY(const auto joints, find_edge_joints(evidence.floating, evidence.chunks, scene.catalog.materials));
  const auto listed = std::span(order).first(std::min(order.size(), listed_pieces_limit));
  for (const std::size_t i : listed) {
    if (joints[i]) findings.push_back(edge_joint(*joints[i], pieces[i].voxels, scene, owners));
  }
  if (scene.checks.floating == FloatingPolicy::remove) return {};
  for (const std::size_t i : listed) findings.push_back(floating_piece(pieces[i], scene, owners));
  if (const auto rest = std::span(order).subspan(listed.size()); !rest.empty())
    findings.push_back(unlisted_pieces(pieces, rest, scene, owners));
  return {};
}

}  // namespace

VoxelCoord clearance_of(const Spawn& spawn, const Scene& scene) {
  return voxel_at(spawn.feet, scene) + glm::ivec3(0, 1, 0);
}

bool buries(const Chunk& chunk, VoxelCoord at, const Scene& scene) {
  const std::optional<Voxel> voxel = chunk.voxel(ChunkVoxel::of(at));
  return voxel && scene.catalog.materials[voxel->look.material].form == Form::cube;
}

Finding buried_spawn_finding(const Spawn& spawn, const Placement& owner, const Scene& scene) {
  constexpr std::string_view rule = "buried-spawn";
  const VoxelCoord feet = voxel_at(spawn.feet, scene);
  return {.rule = std::string(rule),
          .message = fmt::format("the spawn {} at {} is inside {}. Move it into the open, onto the top of the floor",
                                 quote_briefly(spawn.object), in_metres(feet, scene), quote_briefly(owner.object)),
          .object = spawn.object,
          .at = feet,
          .place = place_of_entry(spawn.entry, scene),
          .is_waived = spawn.waived.contains(rule)};
}

Result<> add_voxel_findings(const Evidence& evidence, std::vector<Finding>& findings) {
  if (evidence.totals.voxels == 0) return {};
  VoxelOwners owners(evidence.plan);
  add_ground(evidence, owners, findings);
  BY_CHECK(add_buried_spawns(evidence, owners, findings));
  return add_floating(evidence, owners, findings);
}

}  // namespace brickyard
