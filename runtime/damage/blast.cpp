#include "runtime/damage/blast.hpp"

#include <cmath>

#include "runtime/damage/noise.hpp"

namespace brickyard {
namespace {

constexpr float exempt_distance = 1.5F, near_bias = 1, raggedness = 0.2F;

/// The geometry of a blast, in voxels from its centre. Floats hold these offsets exactly, and only operations that
/// IEEE 754 defines to the bit are used on them.
class Reach {
 public:
  explicit Reach(const Blast& blast)
      : centre_(blast.at), radius_(static_cast<float>(blast.radius) / points_per_voxel) {}

  [[nodiscard]] float radius() const { return radius_; }
  [[nodiscard]] VoxelBox box() const { return voxels_of(regrid<0>(centre_)).grown(static_cast<int>(radius_) + 1); }
  [[nodiscard]] glm::vec3 offset(glm::i64vec3 point) const {
    return glm::vec3(point - glm::i64vec3(centre_.vec())) / float{points_per_voxel};
  }
  [[nodiscard]] glm::vec3 corner(VoxelCoord at) const {
    return offset(glm::i64vec3(at.vec()) * std::int64_t{points_per_voxel});
  }
  /// Visits the bricks that have voxels and reach into the sphere.
  template <class Visit>
  void for_each_brick(Draft& draft, Visit&& visit) const {
    draft.for_each_brick(box(), [&](BrickCoord at) {
      const glm::vec3 low = corner(first_voxel(at));
      if (glm::length(glm::clamp(glm::vec3(0), low, low + float{brick_edge})) < radius_) visit(at);
    });
  }

 private:
  Point centre_;
  float radius_;
};

/// Calls `visit(min, max)` for a few disjoint boxes that make up the cells.
template <class Visit>
void for_each_box(BrickMask cells, Visit&& visit) {
  for (int z = 0; z < 8; ++z) {
    while (cells.words[z] != 0) {
      const int first = std::countr_zero(cells.words[z]);
      const glm::ivec3 min(first & 7, first >> 3, z);
      glm::ivec3 max = min + glm::ivec3(std::min(std::countr_one(cells.words[z] >> first), 8 - min.x), 1, 0);
      const std::uint64_t row = bit_range(min.x, max.x);
      std::uint64_t layer = row << 8 * min.y;
      for (; max.y < 8 && (~cells.words[z] & row << 8 * max.y) == 0; ++max.y) layer |= row << 8 * max.y;
      for (; max.z < 8 && (~cells.words[max.z] & layer) == 0; ++max.z) cells.words[max.z] &= ~layer;
      visit(glm::vec3(min), glm::vec3(max));
    }
  }
}

/// For each cell of a brick's layers that have any of `cells`, the share of the blast's power that reaches it.
using Shares = std::array<float, brick_voxels>;

void find_shares(const Reach& reach, std::uint32_t seed, BrickCoord at, const BrickMask& cells, Shares& shares) {
  const glm::vec3 first = reach.corner(first_voxel(at)) + 0.5F;
  const std::uint32_t salt = scramble(scramble(scramble(seed + at.x) + at.y) + at.z);
  const float per_voxel = 1 / reach.radius();
  std::array<float, 64> in_layer;
  for (int cell = 0; cell < 64; ++cell) {
    const float x = first.x + static_cast<float>(cell & 7), y = first.y + static_cast<float>(cell >> 3);
    in_layer[cell] = x * x + y * y;
  }
  for (int z = 0; z < 8; ++z) {
    if (cells.words[z] == 0) continue;
    const float height = first.z + static_cast<float>(z);
    for (int cell = 0; cell < 64; ++cell) {
      const auto noise = static_cast<float>(static_cast<int>(scramble(salt + z * 64 + cell) >> 16));
      const float falloff = 1 - std::sqrt(in_layer[cell] + height * height) * per_voxel;
      shares[z * 64 + cell] = falloff * (1 - raggedness + noise * (raggedness / 32768));
    }
  }
}

BrickMask lit_cells(const DepthCube& depths, glm::vec3 corner, const BrickMask& cells) {
  if (depths.clear()) return cells;
  BrickMask lit;
  cells.for_each([&](int cell) {
    const glm::vec3 place = corner + glm::vec3(offset_of(cell)) + 0.5F;
    const float depth = std::max({std::abs(place.x), std::abs(place.y), std::abs(place.z)});
    if (depth <= exempt_distance || depth <= depths.depth_towards(place) + near_bias) lit.set(cell);
  });
  return lit;
}

/// Sets the damage of `cells`, where `scale` is that of a whole share.
void set_damage(const Shares& shares, float scale, const BrickMask& cells, BrickDamage& damage) {
  cells.for_each([&](int cell) {
    damage[cell] = static_cast<Damage>(std::min(std::max(shares[cell] * scale, 0.0F), float{full_damage}));
  });
}

}  // namespace

DepthCube bake_depths(Draft& draft, const Blast& blast) {
  const Reach reach(blast);
  DepthCube depths(blast.resolution);
  for (const PointBox& box : blast.occluders) {
    if (!box.empty()) depths.draw_box(reach.offset(box.min.vec()), reach.offset(box.max.vec()));
  }
  reach.for_each_brick(draft, [&](BrickCoord at) {
    const Brick& brick = draft.brick(at);
    BrickMask blocking;
    brick.looks().for_each(brick.occupancy(), [&](Look look, const BrickMask& cells) {
      if (draft.catalog().materials[look.material].blocks_blast) blocking |= cells;
    });
    const glm::vec3 corner = reach.corner(first_voxel(at));
    for_each_box(blocking, [&](glm::vec3 min, glm::vec3 max) { depths.draw_box(corner + min, corner + max); });
  });
  return depths;
}

void apply_blast(Demolition& demolition, const Blast& blast, const DepthCube& depths, const Strengths& strengths) {
  const Reach reach(blast);
  Shares shares;
  reach.for_each_brick(demolition.draft(), [&](BrickCoord at) {
    const Brick& brick = demolition.draft().brick(at);
    find_shares(reach, blast.seed, at, brick.occupancy(), shares);
    BrickDamage damage{};
    brick.looks().for_each(brick.occupancy(), [&](Look look, const BrickMask& cells) {
      const Power strength = strengths[look.material];
      if (strength == Strengths::indestructible) return;
      const float scale = static_cast<float>(blast.power * full_damage) / static_cast<float>(strength);
      set_damage(shares, scale, lit_cells(depths, reach.corner(first_voxel(at)), cells), damage);
    });
    demolition.harm(at, damage);
  });
}

}  // namespace brickyard
