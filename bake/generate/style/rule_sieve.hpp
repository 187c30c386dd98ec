#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

#include "bake/generate/style/field_sampler.hpp"

namespace brickyard {

/// A bit for each of a style's rules, with those of its base.
using RuleBits = __uint128_t;
static_assert(2 * StyleDefinition::rules_limit <= 8 * sizeof(RuleBits));

/// Most conditions depend on one distance alone, and along a straight wall the same distances come again and again. So
/// it remembers for each which rules it lets through, and tests all rules at a place with a few operations on words.
class RuleSieve {
 public:
  explicit RuleSieve(double voxel_size) : voxels_per_metre_(1 / voxel_size) {}

  /// A span that starts at 0 also takes what lies beyond that side of the box.
  void add_span(std::size_t rule, SurfaceAxis axis, const std::optional<glm::dvec2>& span);
  /// False if the field depends on more than one distance, and is left to the caller.
  bool add_field(std::size_t rule, const FieldSampler& field);

  /// The rules that meet all that was added for them.
  [[nodiscard]] RuleBits at(const SurfacePlace& place);

 private:
  struct Condition {
    RuleBits rule;
    glm::dvec2 span;
    std::optional<FieldSampler> field;
  };
  struct Verdict {
    double distance = HUGE_VAL;
    RuleBits passed = 0;
  };
  struct Axis {
    std::vector<Condition> conditions;
    std::array<Verdict, 128> verdicts;  // By the distance in voxels, of which a chunk has no more.
  };

  double voxels_per_metre_;
  std::array<Axis, 6> axes_;
};

}  // namespace brickyard
