#include "runtime/preview/light/light_registry.hpp"

#include <glm/gtc/color_space.hpp>

namespace brickyard::preview {
namespace {

/// In radians. It is wider than the real one, for softer shadows.
constexpr double sun_radius = 0.02;
constexpr float sun_range = 1e6F;

Light afternoon_sun() {
  const glm::dvec3 up = glm::normalize(glm::dvec3(0.42, 0.87, 0.26)), x = glm::normalize(glm::cross(up, {0, 0, 1}));
  return {.kind = LightKind::sun, .axes = {x, up, glm::cross(x, up)}, .color = Color::hex(0xfff1dc), .intensity = 1.6F};
}

layout::LampRecord record_of(const Light& light, const FrameSpace& space) {
  static_assert(static_cast<int>(LightKind::spot) == layout::spot_lamp &&
                static_cast<int>(LightKind::area) == layout::area_lamp &&
                static_cast<int>(LightKind::sun) == layout::sun_lamp);
  const bool sun = light.kind == LightKind::sun;
  const glm::dvec2 half =
      sun ? glm::dvec2(sun_radius) : glm::max(glm::dvec2(light.size) / (2 * space.voxel_size), 1e-3);
  const glm::vec3 color = glm::convertSRGBToLinear(glm::vec3(light.color.r, light.color.g, light.color.b) / 255.0F);
  return {.position = sun ? glm::dvec3(0) : space.from_metres(light.position),
          .range = sun ? sun_range : static_cast<float>(light.range / space.voxel_size),
          .color = color * light.intensity,
          .kind = static_cast<std::uint32_t>(light.kind),
          .across = glm::normalize(light.axes[0]) * half.x,
          .depth = static_cast<float>(half.y),
          .direction = -glm::normalize(light.axes[1]),
          .cone = std::cos(glm::radians(light.angle) / 2)};
}

}  // namespace

void LightRegistry::set(std::span<const Light> lights) {
  sun_.reset();
  lamps_.clear();
  for (const Light& light : lights) {
    if (light.kind == LightKind::sun && !sun_) {
      sun_ = light;
    } else if (light.intensity > 0 && light.range > 0) {
      lamps_.push_back(light);
    }
  }
}

layout::LampRecord LightRegistry::sun() const { return record_of(sun_ ? *sun_ : afternoon_sun(), {}); }

std::vector<layout::LampRecord> LightRegistry::choose(std::size_t budget, const FrameSpace& space, glm::vec3 eye,
                                                      const Frustum& frustum) const {
  std::vector<layout::LampRecord> chosen;
  for (const Light& light : lamps_) {
    const layout::LampRecord lamp = record_of(light, space);
    if (frustum.may_hold(lamp.position, lamp.range)) chosen.push_back(lamp);
  }
  std::ranges::stable_sort(chosen, std::greater(), [&](const layout::LampRecord& lamp) {
    const double metres = lamp.kind == layout::sun_lamp ? 0 : glm::distance(lamp.position, eye) * space.voxel_size;
    return (lamp.color.r + lamp.color.g + lamp.color.b) / (1 + metres * metres);
  });
  chosen.resize(std::min(chosen.size(), budget));
  return chosen;
}

}  // namespace brickyard::preview
