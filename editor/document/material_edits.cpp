#include "editor/document/material_edits.hpp"

#include "formats/io/text.hpp"
#include "formats/level/known_materials.hpp"

namespace brickyard::editor {
namespace {

/// Whether the level would know the material without defining it: it is built in, or included.
bool is_given(const Level& level, const std::string& name) {
  const auto has_it = [&](const MaterialFile& file) {
    return std::ranges::count(file.materials, name, &MaterialDefinition::name) != 0;
  };
  return std::ranges::count(known_materials(), name, &Material::name) != 0 ||
         std::ranges::any_of(level.includes, has_it);
}

void replace_uses(Level& level, const std::string& from, const std::string& to) {
  for_each_material_use(level, [&](std::string& name) {
    if (name == from) name = to;
  });
}

}  // namespace

std::vector<ResolvedMaterial> materials_of(const Level& level) {
  const std::vector<MaterialDefinition> defined = level.all_materials();
  std::vector<ResolvedMaterial> materials = *resolve_materials(defined);
  for (Material& material : known_materials()) {
    if (std::ranges::count(defined, material.name, &MaterialDefinition::name) == 0) {
      materials.push_back({std::move(material)});
    }
  }
  return materials;
}

bool has_material(const Level& level, const std::string& name) {
  return is_given(level, name) || std::ranges::count(level.materials, name, &MaterialDefinition::name) != 0;
}

MaterialDefinition definition_of(const Level& level, const std::string& name) {
  const auto found = std::ranges::find(level.materials, name, &MaterialDefinition::name);
  return found == level.materials.end() ? MaterialDefinition{.name = name} : *found;
}

std::string free_material_name(const Level& level, const std::string& wanted) {
  Ids taken;
  for (const ResolvedMaterial& resolved : materials_of(level)) taken.insert(fold_case(resolved.material.name));
  std::string name = wanted;
  for (int number = 2; taken.contains(fold_case(name)); ++number) name = wanted + ' ' + std::to_string(number);
  return name;
}

Edit define_material(MaterialDefinition definition) {
  return [definition = std::move(definition)](Level& level, const Outline& /*before*/) {
    const auto known = std::ranges::find(level.materials, definition.name, &MaterialDefinition::name);
    (known == level.materials.end() ? level.materials.emplace_back() : *known) = definition;
    return std::nullopt;
  };
}

Edit rename_material(std::string from, std::string to) {
  return [from = std::move(from), to = std::move(to)](Level& level, const Outline& /*before*/) {
    MaterialDefinition definition = definition_of(level, from);
    replace_uses(level, from, to);
    if (definition.base.empty() && is_given(level, from)) definition.base = from;
    if (definition.base == from && !is_given(level, from)) definition.base.clear();
    definition.name = to;
    const auto known = std::ranges::find(level.materials, from, &MaterialDefinition::name);
    (known == level.materials.end() ? level.materials.emplace_back() : *known) = definition;
    return std::nullopt;
  };
}

Edit remove_material(std::string name) {
  return [name = std::move(name)](Level& level, const Outline& /*before*/) {
    const std::string base = definition_of(level, name).base;
    std::erase_if(level.materials, [&](const MaterialDefinition& material) { return material.name == name; });
    if (!is_given(level, name))
      replace_uses(level, name, base.empty() || base == name ? std::string(default_material) : base);
    return std::nullopt;
  };
}

}  // namespace brickyard::editor
