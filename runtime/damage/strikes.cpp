#include "runtime/damage/strikes.hpp"

#include <algorithm>

#include "runtime/damage/blast.hpp"
#include "runtime/damage/shot.hpp"
#include "runtime/support/collapse.hpp"

namespace brickyard {
namespace {

glm::dvec3 in_voxels(Point point) { return glm::dvec3(point.vec()) / double{points_per_voxel}; }

double longest_of(glm::dvec3 vector) { return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)}); }

}  // namespace

void Strikes::list_targets(std::span<const PiecePose> poses, Point origin) {
  for (const PiecePose& listed : poses) {
    const Pose pose = listed.in_voxels();
    const glm::dvec3 own = pose.to_piece(in_voxels(origin));
    const std::shared_ptr<const Debris> debris = state_.find_debris(listed.debris);
    if (!debris || longest_of(own) >= coordinate_limit - 1) continue;
    Target& target = targets_.emplace_back(debris, state_.ledger.package().catalog());
    target.axes = pose.axes;
    target.origin = Point::of(glm::round(own * double{points_per_voxel}));
  }
}

void Strikes::shoot(Demolition& world, const Shot& shot, const CrackStamps& stamps) {
  list_targets(shot.pieces, shot.from);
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
  list_targets(blast.pieces, blast.at);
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
    parts.push_back(*make_debris(id, part, target.draft.catalog()));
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
