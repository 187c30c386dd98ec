#pragma once

#include <string>

#include "formats/package/catalog.hpp"

// Lights and markers as glTF's JSON. Positions count from `origin`.

namespace brickyard {

/// An entry of KHR_lights_punctual.
[[nodiscard]] std::string gltf_light(const Light& light);
/// The node that places the entry of that number.
[[nodiscard]] std::string gltf_light_node(const Light& light, std::size_t number, glm::dvec3 origin);
/// An empty node, with the marker's properties and size as its extras.
[[nodiscard]] std::string gltf_marker_node(const Marker& marker, glm::dvec3 origin);

}  // namespace brickyard
