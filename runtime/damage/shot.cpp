#include "runtime/damage/shot.hpp"

#include <algorithm>

#include "runtime/damage/bullet_path.hpp"
#include "runtime/damage/crack.hpp"

namespace brickyard {
namespace {

/// What a bullet does on its path, found before anything is changed.
struct Wound {
  std::vector<std::pair<VoxelCoord, int>> damage;
  std::vector<Crossing> crossings;
};

/// The edge of the largest cell of air around a voxel; 0 if it is solid.
int air_around(Draft& draft, VoxelCoord at) {
  const Chunk* chunk = draft.chunk(chunk_of(at));
  if (!chunk) return chunk_edge;
  if (!chunk->filled().test(slot_of(at))) return brick_edge;
  return chunk->solid(ChunkVoxel::of(at)) ? 0 : 1;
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

Wound trace(Draft& draft, const Shot& shot, const Strengths& strengths) {
  Wound wound;
  Power power = shot.power;
  bool inside = false;
  for (BulletPath path(shot); power > 0 && !path.spent(draft.bounds());) {
    const VoxelCoord at = path.voxel();
    if (const int edge = air_around(draft, at); edge > 0) {
      path.leave_cell(edge);
      continue;
    }
    const Power arriving = power;
    if (!inside) wound.crossings.push_back({at, path.entered(), -shot.direction, arriving});
    wound.damage.emplace_back(at, absorb(draft.brick(brick_of(at)), cell_of(at), strengths, power));
    path.leave_cell(1);
    inside = draft.solid(path.voxel());
    if (!inside && wound.damage.back().second == full_damage) {
      wound.crossings.push_back({at, opposite(path.entered()), shot.direction, arriving});
    }
  }
  return wound;
}

}  // namespace

void shoot(Demolition& demolition, const Shot& shot, const Strengths& strengths, const CrackStamps& stamps) {
  const Wound wound = trace(demolition.draft(), shot, strengths);
  Cracks cracks(demolition.draft(), strengths, stamps, shot.seed);
  for (const Crossing& crossing : wound.crossings) cracks.add(crossing);
  std::map<VoxelCoord, int> damage = cracks.take();
  for (const auto& [at, own] : wound.damage) damage[at] = own;
  for (const auto& [at, own] : damage) demolition.harm(at, own);
}

}  // namespace brickyard
