#include "formats/level/known_materials.hpp"

#include "formats/level/keys.hpp"
#include "formats/level/outline.hpp"
#include "formats/level/style_keys.hpp"

namespace brickyard {
namespace {

/// Follows the tables of keys, so a new key that names a material needs no code here.
template <class Value>
void visit_material_names(Value& value, const KeyRule& rule, const auto& visit) {
  using Plain = std::remove_const_t<Value>;
  if constexpr (std::is_same_v<Plain, std::string>) {
    if (rule.names_material && !value.empty()) visit(value);
  } else if constexpr (HasKeys<Plain>) {
    for_each_key<Plain>([&](const auto& key) { visit_material_names(value.*key.member, key.rule, visit); });
  } else if constexpr (requires { value.has_value(); }) {
    if (value) visit_material_names(*value, rule, visit);
  } else if constexpr (requires { value.begin()->second; }) {
    for (auto& entry : value) visit_material_names(entry.second, rule, visit);
  } else if constexpr (std::ranges::range<Plain>) {
    for (auto& item : value) visit_material_names(item, rule, visit);
  }
}

void visit_object_materials(auto& objects, const auto& visit) {
  for_each_object(objects, [&](auto& object) {
    visit_material_names(object.material, key_rules::material, visit);
    std::visit([&](auto& details) { visit_material_names(details, {}, visit); }, object.details);
  });
}

}  // namespace

std::vector<Material> known_materials() {
  std::vector<Material> materials = built_in_materials();
  const auto add = [&](const char* name, std::uint32_t color, float density, float strength, const char* sound,
                       Form form = Form::cube, Optics optics = {.roughness = 1}) {
    materials.push_back({.name = name,
                         .color = Color::hex(color),
                         .density = density,
                         .strength = strength,
                         .form = form,
                         .sounds = {sound, sound, sound},
                         .optics = optics});
  };
  add("grass", 0x5b8a3a, 1300, 45, "grass");
  add("gravel", 0x7d766a, 1700, 90, "gravel");
  add("snow", 0xeef2f6, 350, 15, "snow");
  add("water", 0x2c7ba6, 1000, 1, "water", Form::fluid,
      {.roughness = 0.08F, .opacity = 0.6F, .refractive_index = 1.33F});
  add("weed", 0x76a544, 20, 1, "grass", Form::billboard);
  add("flower", 0xf0d048, 20, 1, "grass", Form::billboard);
  return materials;
}

void for_each_material_use(Level& level, const std::function<void(std::string&)>& visit) {
  for (MaterialDefinition& material : level.materials) visit_material_names(material.base, key_rules::material, visit);
  visit_material_names(level.styles, {}, visit);
  visit_object_materials(level.objects, visit);
}

std::set<std::string> materials_named_in(const Level& level) {
  std::set<std::string> names;
  const auto add = [&](const std::string& name) { names.insert(name); };
  const StyleDefinitions styles = level.all_styles();
  visit_material_names(styles, {}, add);
  visit_object_materials(level.objects, add);
  return names;
}

}  // namespace brickyard
