#include "runtime/preview/memory_plan.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/preview/draw_settings.hpp"
#include "runtime/preview/layout.hpp"

namespace brickyard::preview {
namespace {

/// Addresses have 31 bits, and every driver's buffers hold less than 4 GiB.

/// A texel of a tile has four halves.
constexpr std::size_t bytes_a_probe = sizeof(layout::ProbeRecord) +
                                      layout::probe_directions * sizeof(layout::ProbeRayRecord) +
                                      std::size_t{8} * layout::tile_layers * layout::probe_tile * layout::probe_tile;

/// Layers of four words; then layers of one, the rasterizer's depth, and the picture and its depths with room to grow.
constexpr std::size_t bytes_a_pixel =
    16 * (layout::surface_layers + layout::sum_layers + layout::gathered_layers + layout::filtered_layers) +
    4 * (layout::errand_lists + layout::id_layers + 1 + 4);

}  // namespace

MemoryPlan MemoryPlan::of(std::size_t device_bytes, std::optional<std::size_t> heap_budget) {
  constexpr std::size_t probe_bytes = bytes_a_probe * layout::probe_capacity;
  const bool has_probes = probe_bytes <= device_bytes / 2;
  const std::size_t left = device_bytes - (has_probes ? probe_bytes : 0);
  return {has_probes, std::clamp(heap_budget.value_or(left / 4), least_heap_bytes, most_heap_bytes),
          std::min<std::size_t>(left / 2 / bytes_a_pixel, DrawSettings::pixel_limit)};
}

glm::ivec2 MemoryPlan::fit(glm::ivec2 size) const {
  const glm::dvec2 wanted = glm::max(size, 1);
  const double by_area = std::sqrt(static_cast<double>(pixels) / (wanted.x * wanted.y));
  const double by_edge = DrawSettings::edge_limit / std::max(wanted.x, wanted.y);
  return glm::max(glm::ivec2(wanted * std::min({1.0, by_area, by_edge})), 1);
}

}  // namespace brickyard::preview
