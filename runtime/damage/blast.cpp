#include "runtime/damage/blast.hpp"

#include <cmath>

#include "formats/io/processor.hpp"
#include "runtime/damage/brick_exposure.hpp"
#include "runtime/world/brick_boxes.hpp"
#include "runtime/world/brick_materials.hpp"

namespace brickyard {
namespace {

constexpr float exempt_distance = 1.5F, near_bias = 1;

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

bool casts_shadows(const Material& material) { return material.blocks_blast && material.form == Form::cube; }

bool lit(float depth, float occluder) { return depth <= std::max(exempt_distance, occluder + near_bias); }

/// `first` is the middle of the brick's first cell. The cells are listed, so that their texels are found in groups.
BrickMask look_up_cells(const DepthCube& depths, glm::vec3 first, const BrickMask& cells) {
  constexpr int group = 8;
  std::array<int, brick_voxels + group> listed, texels;
  std::array<float, brick_voxels + group> own_depths;
  int count = 0;
  cells.for_each([&](int cell) { listed[count++] = cell; });
  std::fill_n(&listed[count], group, 0);
  const int padded = (count + group - 1) & -group;
  for (int i = 0; i < padded; ++i) {
    const glm::vec3 place = first + glm::vec3(listed[i] & 7, listed[i] >> 3 & 7, listed[i] >> 6);
    texels[i] = depths.texel_towards(place);
    own_depths[i] = DepthCube::depth_of(place);
  }
  int next = 0;
  return BrickMask::generate([&](int z) {
    std::uint64_t word = 0;
    for_each_bit(cells.words[z], [&](int bit) {
      word |= std::uint64_t{lit(own_depths[next], depths.depth_at(texels[next]))} << bit;
      ++next;
    });
    return word;
  });
}

/// Only a brick that the edge of a shadow may cross needs a look-up for each voxel.
BrickMask lit_cells(const DepthCube& depths, glm::vec3 corner, const BrickMask& cells) {
  const glm::vec3 first = corner + 0.5F, last = corner + (brick_edge - 0.5F);
  const DepthCube::Span occluders = depths.depths_over(corner, corner + float{brick_edge});
  if (lit(std::max(DepthCube::depth_of(first), DepthCube::depth_of(last)), occluders.low)) return cells;
  if (!lit(DepthCube::depth_of(glm::clamp(glm::vec3(0), first, last)), occluders.high)) return {};
  BrickMask found;
  with_best_instructions([&] { found = look_up_cells(depths, first, cells); });
  return found;
}

}  // namespace

bool OuterShadows::lit(glm::vec3 place) const {
  const glm::vec3 turned = axes * place;
  return brickyard::lit(DepthCube::depth_of(turned), depths.depth_towards(turned));
}

std::vector<Occluder> find_occluders(Draft& draft, const Blast& blast) {
  const Reach reach(blast);
  std::vector<Occluder> occluders;
  for (const PointBox& box : blast.occluders) {
    if (!box.empty()) occluders.push_back({reach.offset(box.min.vec()), reach.offset(box.max.vec())});
  }
  reach.for_each_brick(draft, [&](BrickCoord at) {
    const Brick& brick = draft.brick(at);
    BrickMask blocking;
    for_each_material(brick, brick.occupancy(), [&](MaterialId material, const BrickMask& cells) {
      if (casts_shadows(draft.catalog().materials[material])) blocking |= cells;
    });
    if (blocking.none()) return;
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
  NearShadows near(occluders, depths.resolution(), reach.corner(first_voxel(bricks.min)), bricks.size());
  std::vector<std::pair<Power, BrickMask>> parts;  // The breakable voxels of one brick, by strength.
  reach.for_each_brick(demolition.draft(), [&](BrickCoord at) {
    const Brick& brick = demolition.draft().brick(at);
    BrickMask breakable, blocking;
    parts.clear();
    for_each_material(brick, brick.occupancy(), [&](MaterialId material, const BrickMask& cells) {
      if (casts_shadows(materials[material])) blocking |= cells;
      if (strengths[material] == Strengths::indestructible) return;
      breakable |= cells;
      parts.emplace_back(strengths[material], cells);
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
    BrickDamage damage;
    with_best_instructions([&] {
      BrickExposure exposure(at, corner, reach.radius(), blast.seed);
      for (const auto& [strength, cells] : parts) {
        exposure.expose(cells & in_light, static_cast<float>(blast.power * full_damage) / static_cast<float>(strength));
      }
      exposure.write(damage);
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
