#include "runtime/preview/light/cascades.hpp"

namespace brickyard::preview {
namespace {

/// Probes stand in the middles of voxels.
constexpr double probe_inset = 0.5;
/// In spacings. A surface asks for its light a little way in front of itself.
constexpr double surface_reach = 0.3;
constexpr int finest_probe_level = 1, coarsest_probe_level = 20;

/// Places the cascade along one axis. Returns whether it holds all from `low` to `high`.
bool place_along(Cascade& cascade, int axis, double low, double high, double focus, int window) {
  const auto first = static_cast<int>(std::floor(low)), end = static_cast<int>(std::floor(high)) + 2;
  const bool whole = end - first <= window;
  const double before = low - layout::cascade_fade, after = high + layout::cascade_fade;
  const double span = whole ? after - before : window - 2;
  const double start = whole ? before : std::clamp(focus - span / 2, before, after - span);
  cascade.fade_low[axis] = start;
  cascade.fade_high[axis] = start + span;
  cascade.low[axis] = std::max(static_cast<int>(std::floor(start)), first);
  cascade.high[axis] = std::min(cascade.low[axis] + window, end);
  return whole;
}

}  // namespace

layout::CascadeRecord Cascade::record(const FrameSpace& space, std::span<const Cascade> before, int first) const {
  const double spacing = std::exp2(level);
  const auto same = std::ranges::find(before, level, &Cascade::level);
  const Cascade kept = same == before.end() ? Cascade() : *same;
  return {.corner = space.from_voxels(glm::dvec3(low) * spacing + probe_inset),
          .spacing = static_cast<float>(spacing),
          .count = high - low,
          .first = static_cast<std::uint32_t>(first),
          .wrap = low,
          .slot = static_cast<std::uint32_t>(level) % layout::cascade_limit,
          .fade_low = {fade_low - glm::dvec3(low), 0},
          .fade_high = {fade_high - glm::dvec3(low), 0},
          .kept_low = {kept.low - low, 0},
          .kept_high = {kept.high - low, 0}};
}

std::vector<Cascade> plan_cascades(const VoxelBox& bounds, glm::dvec3 focus, double spacing, glm::ivec3 window) {
  std::vector<Cascade> cascades;
  auto level =
      static_cast<int>(std::clamp<double>(std::round(std::log2(spacing)), finest_probe_level, coarsest_probe_level));
  for (bool whole = bounds.empty(); !whole && cascades.size() < layout::cascade_limit; ++level) {
    const auto on_grid = [&](glm::dvec3 voxels) { return (voxels - probe_inset) / std::exp2(level); };
    const glm::dvec3 low = on_grid(bounds.min.vec()) - surface_reach, high = on_grid(bounds.max.vec()) + surface_reach;
    Cascade& cascade = cascades.emplace_back(Cascade{.level = level});
    whole = true;
    for (int axis = 0; axis < 3; ++axis) {
      whole &= place_along(cascade, axis, low[axis], high[axis], on_grid(focus)[axis], window[axis]);
    }
  }
  return cascades;
}

}  // namespace brickyard::preview
