#pragma once

#include <optional>

#include "formats/package/catalog.hpp"

namespace brickyard {

/// Where a player stands who starts at this marker; nothing for a marker that means something else. Its property
/// "spawn" tells, or else its name: one with "spawn" in it, or such as "start" and "player start".
[[nodiscard]] std::optional<glm::dvec3> spawn_point(const Marker& marker);

}  // namespace brickyard
