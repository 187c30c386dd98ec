#include "formats/level/material_definition.hpp"

#include <map>

#include "formats/level/ancestry.hpp"
#include "formats/level/known_materials.hpp"

namespace brickyard {
namespace {

template <class Value, class Given>
void take(Value& value, const std::optional<Given>& given) {
  if (given) value = static_cast<Value>(*given);
}

void apply_definition(const MaterialDefinition& given, ResolvedMaterial& resolved) {
  Material& material = resolved.material;
  material.name = given.name;
  take(material.color, given.color);
  take(material.density, given.density);
  take(material.strength, given.strength);
  take(material.indestructible, given.indestructible);
  take(material.anchor, given.anchor);
  take(material.blocks_blast, given.blocks_blast);
  take(material.falls, given.falls);
  take(material.form, given.form);
  take(resolved.styling, given.styling);
  if (given.sound) material.sounds = {*given.sound, *given.sound, *given.sound};
  take(material.sounds.step, given.sounds.step);
  take(material.sounds.hit, given.sounds.hit);
  take(material.sounds.breaking, given.sounds.breaking);
  take(material.optics.roughness, given.roughness);
  take(material.optics.metalness, given.metalness);
  take(material.optics.emission, given.emission);
  take(material.optics.opacity, given.opacity);
  take(material.optics.refractive_index, given.refractive_index);
  if (given.texture) resolved.textures = {given.texture, given.texture, given.texture};
  take(resolved.textures.top, given.textures.top);
  take(resolved.textures.side, given.textures.side);
  take(resolved.textures.bottom, given.textures.bottom);
}

/// The index of each definition's base, where that is another definition.
std::vector<std::optional<std::size_t>> defined_bases(std::span<const MaterialDefinition> definitions) {
  std::map<std::string_view, std::size_t> indices;
  for (std::size_t i = 0; i < definitions.size(); ++i) indices.emplace(definitions[i].name, i);
  std::vector<std::optional<std::size_t>> bases(definitions.size());
  for (std::size_t i = 0; i < definitions.size(); ++i) {
    const auto base = indices.find(definitions[i].base);
    if (base != indices.end() && base->second != i) bases[i] = base->second;
  }
  return bases;
}

}  // namespace

tl::expected<std::vector<ResolvedMaterial>, std::size_t> resolve_materials(
    std::span<const MaterialDefinition> definitions) {
  const std::vector<std::optional<std::size_t>> bases = defined_bases(definitions);
  const auto order = parents_first(bases);
  if (!order) return tl::unexpected(order.error().front());

  const MaterialTable built_in(known_materials());
  std::vector<ResolvedMaterial> resolved(definitions.size());
  for (const std::size_t i : *order) {
    const MaterialDefinition& definition = definitions[i];
    if (bases[i]) {
      resolved[i] = resolved[*bases[i]];
    } else if (const auto base = built_in.find(definition.base.empty() ? definition.name : definition.base)) {
      resolved[i].material = built_in[*base];
    }
    apply_definition(definition, resolved[i]);
  }
  return resolved;
}

}  // namespace brickyard
