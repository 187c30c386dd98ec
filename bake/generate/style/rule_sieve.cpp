#include "bake/generate/style/rule_sieve.hpp"

#include <cmath>

namespace brickyard {

void RuleSieve::add_span(std::size_t rule, SurfaceAxis axis, const std::optional<glm::dvec2>& span) {
  if (!span) return;
  axes_[static_cast<std::size_t>(axis)].conditions.push_back(
      {RuleBits{1} << rule, {span->x == 0 ? -HUGE_VAL : span->x, span->y}});
}

bool RuleSieve::add_field(std::size_t rule, const FieldSampler& field) {
  const std::optional<SurfaceAxis> axis = field.only_axis();
  if (!axis) return false;
  axes_[static_cast<std::size_t>(*axis)].conditions.push_back({RuleBits{1} << rule, {-HUGE_VAL, HUGE_VAL}, field});
  return true;
}

RuleBits RuleSieve::at(const SurfacePlace& place) {
  RuleBits passed = ~RuleBits{0};
  for (std::size_t index = 0; index < axes_.size(); ++index) {
    Axis& axis = axes_[index];
    if (axis.conditions.empty()) continue;
    const double distance = place.distances[index];
    Verdict& verdict = axis.verdicts[static_cast<std::size_t>(static_cast<std::int64_t>(distance * voxels_per_metre_)) %
                                     axis.verdicts.size()];
    if (verdict.distance != distance) {
      verdict = {distance, ~RuleBits{0}};
      for (Condition& it : axis.conditions) {
        if (distance < it.span.x || distance >= it.span.y || (it.field && it.field->at(place) == field_gap))
          verdict.passed &= ~it.rule;
      }
    }
    passed &= verdict.passed;
  }
  return passed;
}

}  // namespace brickyard
