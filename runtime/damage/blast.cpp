#include "runtime/damage/blast.hpp"

#include <cmath>
#include <cstring>

#include "formats/io/processor.hpp"
#include "runtime/damage/noise.hpp"
#include "runtime/world/brick_boxes.hpp"
#include "runtime/world/brick_materials.hpp"

namespace brickyard {
namespace {

constexpr float exempt_distance = 1.5F, near_bias = 1, raggedness = 0.2F;

/// What the power at a voxel is multiplied by. Each brick reads a stretch from a start of its own.
constexpr int ragged_starts = 1024;
constexpr auto ragged_factors = [] {
  std::array<float, ragged_starts + brick_voxels> factors{};
  Noise noise(0);
  for (float& factor : factors) factor = 1 + raggedness * static_cast<float>(noise.between(-1024, 1024)) / 1024;
  return factors;
}();

/// The geometry of a blast, in voxels from its centre. Floats hold these offsets exactly, and only operations that
/// IEEE 754 defines to the bit are used on them.
class Reach {
 public:
  explicit Reach(const Blast& blast)
      : centre_(blast.at), radius_(static_cast<float>(blast.radius) / points_per_voxel) {}

  [[nodiscard]] float radius() const { return radius_; }
  [[nodiscard]] VoxelBox box() const { return voxels_of(regrid<0>(centre_)).grown(static_cast<int>(radius_) + 1); }
  /// The 2³ voxels whose centres are nearest.
  [[nodiscard]] VoxelBox heart() const {
    const VoxelCoord last = regrid<0>(centre_) + (centre_.vec() >> 7 & 1);
    return {last - glm::ivec3(1), last + glm::ivec3(1)};
  }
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

float depth_of(glm::vec3 place) { return std::max({std::abs(place.x), std::abs(place.y), std::abs(place.z)}); }

bool lit(float depth, float occluder) { return depth <= std::max(exempt_distance, occluder + near_bias); }

/// The centre itself lies in no direction, so it must not be looked up.
bool lit(const DepthCube& depths, glm::vec3 place) {
  return depth_of(place) <= exempt_distance || lit(depth_of(place), depths.depth_towards(place));
}

/// Only a brick that the edge of a shadow may cross needs a look-up for each voxel.
BrickMask lit_cells(const DepthCube& depths, glm::vec3 corner, const BrickMask& cells) {
  const glm::vec3 first = corner + 0.5F, last = corner + (brick_edge - 0.5F);
  const DepthCube::Span occluders = depths.depths_over(corner, corner + float{brick_edge});
  if (lit(std::max(depth_of(first), depth_of(last)), occluders.low)) return cells;
  BrickMask found;
  if (!lit(depth_of(glm::clamp(glm::vec3(0), first, last)), occluders.high)) return found;
  for (int z = 0; z < brick_edge; ++z) {
    std::uint64_t word = 0;
    for_each_bit(cells.words[z],
                 [&](int bit) { word |= std::uint64_t{lit(depths, first + glm::vec3(bit & 7, bit >> 3, z))} << bit; });
    found.words[z] = word;
  }
  return found;
}

/// A row of a mask as eight bytes, each all ones or zero.
std::uint64_t spread(std::uint64_t row) {
  constexpr std::uint64_t ones = BrickMask::first_column;
  return (((row * ones & 0x8040201008040201) + 0x7f * ones) >> 7 & ones) * 0xff;
}

/// What a blast does to the voxels of one brick, a row at a time.
class BrickExposure {
 public:
  BrickExposure(const Reach& reach, std::uint32_t seed, BrickCoord at)
      : first_(reach.corner(first_voxel(at)) + 0.5F),
        per_voxel_(1 / reach.radius()),
        factors_(&ragged_factors[scramble(scramble(scramble(seed + at.x) + at.y) + at.z) % ragged_starts]) {
    for (int cell = 0; cell < 64; ++cell) {
      const float x = first_.x + static_cast<float>(cell & 7), y = first_.y + static_cast<float>(cell >> 3);
      squares_[cell] = x * x + y * y;
    }
  }

  /// Sets the damage of `cells`. `at_centre` is what their material would take there.
  void expose(const BrickMask& cells, float at_centre, BrickDamage& damage) const {
    for (int z = 0; z < brick_edge; ++z) {
      if (cells.words[z] == 0) continue;
      const std::array<Damage, 64> layer = layer_damage(z, at_centre);
      for (int y = 0; y < brick_edge; ++y) {
        std::uint64_t row = 0, before = 0;
        std::memcpy(&row, &layer[y * 8], sizeof row);
        std::memcpy(&before, &damage[z * 64 + y * 8], sizeof before);
        row = before | (row & spread(cells.words[z] >> 8 * y & BrickMask::first_row));
        std::memcpy(&damage[z * 64 + y * 8], &row, sizeof row);
      }
    }
  }

 private:
  /// No cell depends on another, so that the compiler can do several at once.
  [[nodiscard]] std::array<Damage, 64> layer_damage(int z, float at_centre) const {
    const float height = first_.z + static_cast<float>(z);
    std::array<Damage, 64> layer;
    for (int cell = 0; cell < 64; ++cell) {
      const float falloff = 1 - std::sqrt(squares_[cell] + height * height) * per_voxel_;
      const float damage = at_centre * falloff * factors_[z * 64 + cell];
      // As integers, the bits of floats that are not negative have the floats' order, and the others are negative.
      const int clamped = std::min(std::max(std::bit_cast<int>(damage), 0), std::bit_cast<int>(float{full_damage}));
      layer[cell] = static_cast<Damage>(static_cast<int>(std::bit_cast<float>(clamped)));
    }
    return layer;
  }

  glm::vec3 first_;
  float per_voxel_;
  const float* factors_;
  std::array<float, 64> squares_;  // Of the distance within a layer.
};

}  // namespace

bool OuterShadows::lit(glm::vec3 place) const { return brickyard::lit(depths, axes * place); }

std::vector<Occluder> find_occluders(Draft& draft, const Blast& blast) {
  const Reach reach(blast);
  std::vector<Occluder> occluders;
  for (const PointBox& box : blast.occluders) {
    if (!box.empty()) occluders.push_back({reach.offset(box.min.vec()), reach.offset(box.max.vec())});
  }
  reach.for_each_brick(draft, [&](BrickCoord at) {
    const BrickMask blocking =
        cells_flagged(draft.brick(at), draft.catalog().materials, &Material::blocks_blast) & draft.firm(at);
    const glm::vec3 corner = reach.corner(first_voxel(at));
    for_each_box(blocking, [&](glm::vec3 min, glm::vec3 max) { occluders.push_back({corner + min, corner + max}); });
  });
  return occluders;
}

DepthCube bake_depths(std::span<const Occluder> occluders, int resolution) {
  DepthCube depths(resolution);
  for (const Occluder& box : occluders) depths.draw_box(box.min, box.max);
  return depths;
}

void apply_blast(Demolition& demolition, const Blast& blast, const DepthCube& depths, const Strengths& strengths,
                 std::span<const Occluder> occluders, const OuterShadows* outer) {
  const Reach reach(blast);
  const MaterialTable& materials = demolition.draft().catalog().materials;
  const BrickBox bricks = bricks_in(reach.box());
  NearShadows near(occluders, depths, reach.corner(first_voxel(bricks.min)), bricks.size());
  reach.for_each_brick(demolition.draft(), [&](BrickCoord at) {
    const Brick& brick = demolition.draft().brick(at);
    BrickMask breakable, blocking;
    for_each_material(brick, brick.occupancy(), [&](MaterialId material, const BrickMask& cells) {
      if (strengths[material] != Strengths::indestructible) breakable |= cells;
      if (materials[material].blocks_blast && materials[material].form == Form::cube) blocking |= cells;
    });
    if (breakable.none()) return;
    const glm::vec3 corner = reach.corner(first_voxel(at));
    const std::optional<BrickMask> exact = near.lit(corner, breakable, blocking);
    BrickMask in_light =
        exact ? *exact | (breakable & BrickMask::of(reach.heart(), at)) : lit_cells(depths, corner, breakable);
    if (outer && !outer->depths.clear()) {
      BrickMask(in_light).for_each([&](int cell) {
        if (!outer->lit(corner + glm::vec3(offset_of(cell)) + 0.5F)) in_light.reset(cell);
      });
    }
    if (in_light.none()) return;
    BrickDamage damage{};
    with_best_instructions([&] {
      const BrickExposure exposure(reach, blast.seed, at);
      for_each_material(brick, in_light, [&](MaterialId material, const BrickMask& cells) {
        exposure.expose(cells, static_cast<float>(blast.power * full_damage) / static_cast<float>(strengths[material]),
                        damage);
      });
    });
    demolition.harm(at, damage);
  });
}

DepthCube explode(Demolition& demolition, const Blast& blast, const Strengths& strengths, const OuterShadows* outer) {
  const std::vector<Occluder> occluders = find_occluders(demolition.draft(), blast);
  DepthCube depths = bake_depths(occluders, blast.resolution);
  apply_blast(demolition, blast, depths, strengths, occluders, outer);
  return depths;
}

}  // namespace brickyard
