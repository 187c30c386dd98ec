#include "bake/import/gltf_kinds.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace brickyard {
namespace {

/// What the value should be, if it is not.
const char* wanted_kind(const std::string& key, const nlohmann::json& value) {
  const auto among = [&](std::string_view keys) { return keys.find(' ' + key + ' ') != std::string_view::npos; };
  if (!value.is_array() && among(" accessors buffers bufferViews children extensionsRequired extensionsUsed images"
                                 " joints materials matrix meshes nodes primitives scenes skins textures "))
    return "a list";
  if (!value.is_object() && among(" asset attributes baseColorTexture emissiveTexture extensions"
                                  " pbrMetallicRoughness sparse transmissionTexture "))
    return "an object";
  if (!value.is_number() && among(" buffer bufferView byteLength byteOffset byteStride componentType count"
                                  " emissiveStrength inverseBindMatrices mesh POSITION scene skin transmissionFactor "))
    return "a number";
  return !value.is_string() && among(" type uri ") ? "text" : nullptr;
}

std::optional<std::string> wrong_kind_within(const nlohmann::json& owner, const std::string& path) {
  if (!owner.is_structured()) return std::nullopt;
  for (const auto& [key, value] : owner.items()) {
    if (key == "extras") continue;
    const std::string here = owner.is_array() ? fmt::format("{}[{}]", path, key)
                             : path.empty()   ? key
                                              : path + '.' + key;
    if (const char* wanted = wanted_kind(key, value)) return fmt::format("{:.200} must be {}", here, wanted);
    if (auto wrong = wrong_kind_within(value, here)) return wrong;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_wrong_kind(const nlohmann::json& document) { return wrong_kind_within(document, ""); }

}  // namespace brickyard
