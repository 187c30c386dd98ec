#include "bake/import/gltf_notes.hpp"

#include <nlohmann/json.hpp>

namespace brickyard {
namespace {

using Json = nlohmann::json;

std::string take_name(Json& owner, std::size_t index) {
  const Json name = std::exchange(owner["name"], std::to_string(index));
  return name.is_string() ? name.get<std::string>() : "";
}

Json gltf_extension(const Json& owner, const char* name) {
  return owner.value("extensions", Json::object()).value(name, Json::object());
}

/// Modelling tools write a node's custom properties as its extras.
std::map<std::string, Property> properties_of(const Json& node) {
  std::map<std::string, Property> properties;
  if (!node.contains("extras") || !node["extras"].is_object()) return properties;
  for (const auto& [key, value] : node["extras"].items()) {
    if (value.is_boolean()) properties[key] = value.get<bool>();
    if (value.is_number()) properties[key] = value.get<double>();
    if (value.is_string()) properties[key] = value.get<std::string>();
  }
  return properties;
}

}  // namespace

void take_gltf_notes(Json& document, AssimpInput& input) {
  for (Json& node : document.at("nodes")) {
    const bool is_equipment = node.contains("camera") || !gltf_extension(node, "KHR_lights_punctual").empty();
    input.nodes.push_back({take_name(node, input.nodes.size()), is_equipment, properties_of(node)});
  }
  for (const Json& skin : document.value("skins", Json::array())) {
    for (const std::size_t joint : skin.value("joints", Json::array())) {
      if (joint < input.nodes.size()) input.nodes[joint].is_equipment = true;
    }
  }
  if (!document.contains("materials")) return;
  for (Json& material : document["materials"]) {
    const Json transmission = gltf_extension(material, "KHR_materials_transmission");
    input.materials.push_back(
        {take_name(material, input.materials.size()), transmission.value("transmissionFactor", 0.0F),
         gltf_extension(material, "KHR_materials_emissive_strength").value("emissiveStrength", 1.0F)});
  }
}

}  // namespace brickyard
