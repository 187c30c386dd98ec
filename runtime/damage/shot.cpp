#include "runtime/damage/shot.hpp"

#include <algorithm>

#include "runtime/damage/bullet_path.hpp"
#include "runtime/damage/crack.hpp"

namespace brickyard {
namespace {

/// The edge of the largest cell around a voxel in which nothing stops a bullet; 0 if the voxel is firm.
int air_around(Draft& draft, VoxelCoord at) {
  const Chunk* chunk = draft.chunk(chunk_of(at));
  if (!chunk) return chunk_edge;
  if (!chunk->filled().test(slot_of(at))) return brick_edge;
  return draft.firm(chunk->brick(slot_of(at)), cell_of(at)) ? 0 : 1;
}

/// The damage that a voxel takes, and the power that it leaves.
int absorb(const Brick& brick, int cell, const Strengths& strengths, Power& power) {
  const Power strength = strengths[brick.looks()[cell].material];
  const Power left = (strength * (full_damage - brick.damage(cell)) + full_damage - 1) / full_damage;
  if (strength != Strengths::indestructible && power >= left) {
    power -= left;
    return full_damage;
  }
  // Rounded up, so that shots whose powers add up to the strength remove the voxel; but a trifle does nothing.
  const Power scaled = std::exchange(power, 0) * full_damage;
  if (strength == Strengths::indestructible || scaled < strength / 2) return 0;
  return std::min(static_cast<int>((scaled + strength - 1) / strength), damage_limit - brick.damage(cell));
}

/// What a bullet does on its path through one target, found before anything is changed.
class Wound {
 public:
  explicit Wound(ShotTarget& target) : target_(target), draft_(target.demolition->draft()), path_(target.shot) {}

  /// Goes on to the next firm voxel, and tells whether there is one.
  bool seek() {
    while (!path_.spent(draft_.bounds())) {
      const int edge = air_around(draft_, path_.voxel());
      if (edge == 0) return true;
      path_.leave_cell(edge);
    }
    return false;
  }

  /// How far along the bullet's line the middle of that voxel is.
  [[nodiscard]] double distance() const {
    const glm::dvec3 from = glm::dvec3(target_.shot.from.vec()) / double{points_per_voxel};
    return glm::dot(glm::dvec3(path_.voxel().vec()) + 0.5 - from, glm::normalize(glm::dvec3(target_.shot.direction)));
  }

  void pierce(const Strengths& strengths, Power& power) {
    const VoxelCoord at = path_.voxel();
    const Power arriving = power;
    if (!target_.entry) target_.entry = at;
    if (!inside_) crossings_.push_back({at, path_.entered(), -target_.shot.direction, arriving});
    damage_.emplace_back(at, absorb(draft_.brick(brick_of(at)), cell_of(at), strengths, power));
    target_.absorbed += arriving - power;
    path_.leave_cell(1);
    inside_ = draft_.firm(path_.voxel());
    if (!inside_ && damage_.back().second == full_damage) {
      crossings_.push_back({at, opposite(path_.entered()), target_.shot.direction, arriving});
    }
  }

  void inflict(const Strengths& strengths, const CrackStamps& stamps) const {
    Cracks cracks(draft_, strengths, stamps, target_.shot.seed);
    for (const Crossing& crossing : crossings_) cracks.add(crossing);
    std::map<VoxelCoord, int> damage = cracks.take();
    for (const auto& [at, own] : damage_) damage[at] = own;
    for (const auto& [at, own] : damage) target_.demolition->harm(at, own);
  }

 private:
  ShotTarget& target_;
  Draft& draft_;
  BulletPath path_;
  bool inside_ = false;
  std::vector<std::pair<VoxelCoord, int>> damage_;
  std::vector<Crossing> crossings_;
};

}  // namespace

void shoot(std::span<ShotTarget> targets, const Strengths& strengths, const CrackStamps& stamps) {
  std::vector<Wound> wounds(targets.begin(), targets.end());
  for (Power power = targets.front().shot.power; power > 0;) {
    Wound* nearest = nullptr;
    for (Wound& wound : wounds) {
      if (wound.seek() && (!nearest || wound.distance() < nearest->distance())) nearest = &wound;
    }
    if (!nearest) break;
    nearest->pierce(strengths, power);
  }
  for (const Wound& wound : wounds) wound.inflict(strengths, stamps);
}

}  // namespace brickyard
