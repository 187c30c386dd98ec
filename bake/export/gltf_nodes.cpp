#include "bake/export/gltf_nodes.hpp"

#include <algorithm>
#include <numbers>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "bake/color/srgb.hpp"
#include "formats/json/literals.hpp"

namespace brickyard {
namespace {

std::string node(std::string_view name, glm::dvec3 position, const glm::dmat3& axes, std::string_view more) {
  const glm::dquat turn = glm::normalize(glm::quat_cast(axes));
  return fmt::format(R"({{"name":{},"translation":[{},{},{}],"rotation":[{},{},{},{}]{}}})", json_string(name),
                     position.x, position.y, position.z, turn.x, turn.y, turn.z, turn.w, more);
}

std::string json_of(const Property& property) {
  if (const auto* text = std::get_if<std::string>(&property)) return json_string(*text);
  if (const auto* number = std::get_if<double>(&property)) return json_number(*number);
  return std::get<bool>(property) ? "true" : "false";
}

}  // namespace

std::string gltf_light(const Light& light) {
  constexpr std::array types = {"point", "spot", "spot", "directional"};
  const glm::vec4 color = Srgb::tables().linear({light.color.r, light.color.g, light.color.b, 255});
  // A white surface sends back 1 / pi of the light that falls on it.
  std::string text = fmt::format(R"({{"name":{},"type":"{}","color":[{},{},{}],"intensity":{})",
                                 json_string(light.name), types[static_cast<std::size_t>(light.kind)], color.r, color.g,
                                 color.b, light.intensity * std::numbers::pi_v<float>);
  if (light.kind != LightKind::sun && light.range > 0) text += fmt::format(R"(,"range":{})", light.range);
  if (light.kind == LightKind::spot || light.kind == LightKind::area) {
    // glTF has no area light. A spot that fades over a whole half space is the nearest.
    const bool is_area = light.kind == LightKind::area;
    const double outer = glm::radians(is_area ? 90 : std::clamp(light.angle / 2.0, 0.01, 90.0));
    text += fmt::format(R"(,"spot":{{"innerConeAngle":{},"outerConeAngle":{}}})", is_area ? 0 : 0.8 * outer, outer);
  }
  return text + '}';
}

std::string gltf_light_node(const Light& light, std::size_t number, glm::dvec3 origin) {
  // glTF's lights shine along -z, and ours along -y.
  return node(light.name, light.position - origin, {light.axes[0], -light.axes[2], light.axes[1]},
              fmt::format(R"(,"extensions":{{"KHR_lights_punctual":{{"light":{}}}}})", number));
}

std::string gltf_marker_node(const Marker& marker, glm::dvec3 origin) {
  std::vector<std::string> extras;
  for (const auto& [key, value] : marker.properties) extras.push_back(json_string(key) + ':' + json_of(value));
  std::string size_key = "size";
  while (marker.properties.contains(size_key)) size_key.insert(0, "_");
  if (marker.size != glm::dvec3(0))
    extras.push_back(fmt::format(R"("{}":[{},{},{}])", size_key, marker.size.x, marker.size.y, marker.size.z));
  return node(marker.name, marker.position - origin, marker.axes,
              extras.empty() ? "" : fmt::format(R"(,"extras":{{{}}})", fmt::join(extras, ",")));
}

}  // namespace brickyard
