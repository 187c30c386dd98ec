#include "bake/scene/spawn.hpp"

#include "formats/io/text.hpp"

namespace brickyard {
namespace {

bool is_spawn(const Marker& marker) {
  if (const auto said = marker.properties.find("spawn"); said != marker.properties.end())
    return said->second != Property(false);
  const std::string name = fold_case(marker.name);
  const auto has = [&](std::string_view word) { return name.find(word) != std::string::npos; };
  return (has("spawn") && !has("despawn")) || name == "start" || (has("player") && has("start"));
}

}  // namespace

std::optional<glm::dvec3> spawn_point(const Marker& marker) {
  if (!is_spawn(marker)) return std::nullopt;
  return marker.position + marker.axes * (marker.size * glm::dvec3(0.5, 0, 0.5));
}

}  // namespace brickyard
