#include "runtime/damage/strikes.hpp"

#include <algorithm>

#include "runtime/damage/blast.hpp"
#include "runtime/damage/shot.hpp"
#include "runtime/support/collapse.hpp"

namespace brickyard {
namespace {

glm::dvec3 in_voxels(Point point) { return glm::dvec3(point.vec()) / double{points_per_voxel}; }

double longest_of(glm::dvec3 vector) { return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)}); }

/// Where the sender saw the voxels of a piece that it did not know. Nothing if they were in one that it did not list.
std::optional<Pose> pose_as_seen(const Debris& unseen, std::span<const PiecePose> poses, DebrisId first_unseen) {
  const auto seen_end = std::ranges::lower_bound(unseen.ancestors, first_unseen);
  if (seen_end == unseen.ancestors.begin()) return Pose();
  const auto listed = std::ranges::lower_bound(poses, seen_end[-1], {}, &PiecePose::debris);
  if (listed == poses.end() || listed->debris != seen_end[-1]) return std::nullopt;
  return listed->in_voxels();
}

}  // namespace

void Strikes::add_target(const PosedPiece& piece, Point origin) {
  const glm::dvec3 own = piece.pose.to_piece(in_voxels(origin));
  if (longest_of(own) >= coordinate_limit - 1) return;
  Target& target = targets_.emplace_back(piece.debris, state_.ledger.package().catalog());
  target.axes = piece.pose.axes;
  target.origin = Point::of(glm::round(own * double{points_per_voxel}));
}

void Strikes::list_targets(std::span<const PiecePose> poses, std::optional<DebrisId> first_unseen, Point origin,
                           const std::function<bool(const PosedPiece&)>& in_the_way) {
  for (const PiecePose& listed : poses) {
    if (const auto debris = state_.find_debris(listed.debris)) add_target({debris, listed.in_voxels()}, origin);
  }
  if (!first_unseen) return;
  auto unseen = std::ranges::lower_bound(state_.debris, *first_unseen, {}, &Debris::id);
  for (; unseen != state_.debris.end() && std::ssize(targets_) < PiecePose::list_limit; ++unseen) {
    const std::optional<Pose> pose = pose_as_seen(**unseen, poses, *first_unseen);
    if (pose && in_the_way({*unseen, *pose})) add_target({*unseen, *pose}, origin);
  }
}

void Strikes::shoot(Demolition& world, const Shot& shot, const CrackStamps& stamps) {
  const Ray path{in_voxels(shot.from), shot.direction};
  list_targets(shot.pieces, shot.first_unseen, shot.from,
               [&](const PosedPiece& piece) { return piece.is_near(path, 1); });
  std::vector<ShotTarget> in_the_way = {{&world, {shot.from, shot.direction, shot.power, shot.range, shot.seed}}};
  for (Target& target : targets_) {
    const glm::dvec3 turned = glm::dvec3(shot.direction) * target.axes;
    const glm::ivec3 direction = glm::round(turned / longest_of(turned) * double{Shot::direction_limit});
    in_the_way.push_back({&target.demolition, {target.origin, direction, shot.power, shot.range, shot.seed}});
  }
  brickyard::shoot(in_the_way, strengths_, stamps);
  auto hit = in_the_way.begin();
  for (Target& target : targets_) {
    target.reached = (++hit)->entry.has_value();
    target.strike.entry = hit->entry.value_or(VoxelCoord());
    target.strike.absorbed = hit->absorbed;
  }
}

void Strikes::explode(Demolition& world, const Blast& blast) {
  const Extents reach =
      Extents{in_voxels(blast.at), in_voxels(blast.at)}.grown(blast.radius / double{points_per_voxel});
  list_targets(blast.pieces, blast.first_unseen, blast.at,
               [&](const PosedPiece& piece) { return piece.extents(1).overlaps(reach); });
  const DepthCube depths = brickyard::explode(world, blast, strengths_);
  for (Target& target : targets_) {
    const OuterShadows shadows{depths, target.axes};
    brickyard::explode(target.demolition, {target.origin, blast.radius, blast.power, blast.seed, blast.resolution},
                       strengths_, &shadows);
    const VoxelBox& bounds = target.strike.before->bounds;
    const glm::dvec3 centre = in_voxels(target.origin);
    const glm::dvec3 way = glm::clamp(centre, glm::dvec3(bounds.min.vec()), glm::dvec3(bounds.max.vec())) - centre;
    target.reached = target.draft.changed() || (glm::length(way) * points_per_voxel < blast.radius && shadows.lit(way));
  }
}

void Strikes::break_up(Target& target) {
  Strike& strike = target.strike;
  const DebrisId id = strike.before->id;
  std::vector<Debris> parts;
  for (const Grid& part : split(target.draft, target.demolition.take_cut())) {
    parts.emplace_back(*make_debris(id, part, target.draft.catalog())).ancestors = strike.before->ancestors;
  }
  std::ranges::stable_sort(parts, std::greater(), &Debris::voxels);
  strike.rubble = target.demolition.take_rubble();

  const auto place = std::ranges::find(state_.debris, strike.before);
  if (parts.empty()) {
    state_.debris.erase(place);
    state_.motions.erase(id);
    return;
  }
  *place = strike.after = std::make_shared<const Debris>(std::move(parts.front()));
  const auto motion = state_.motions.find(id);
  for (Debris& part : std::span(parts).subspan(1)) {
    part.id = DebrisId{state_.debris_made++};
    part.ancestors.push_back(id);
    if (motion != state_.motions.end()) state_.motions[part.id] = motion->second;
    state_.debris.push_back(strike.splinters.emplace_back(std::make_shared<const Debris>(std::move(part))));
  }
}

std::vector<Strike> Strikes::commit() {
  std::vector<Strike> strikes;
  for (Target& target : targets_) {
    if (!target.reached) continue;
    if (target.draft.changed()) {
      break_up(target);
    } else {
      target.strike.after = target.strike.before;
    }
    strikes.push_back(std::move(target.strike));
  }
  return strikes;
}

}  // namespace brickyard
