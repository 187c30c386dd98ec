#include "bake/scene/style_book.hpp"

#include "bake/generate/style/built_in.hpp"
#include "formats/json/names.hpp"

namespace brickyard {
namespace {

/// The last of that name, or null.
const StyleDefinition* definition_in(const Level& level, const std::string& name) {
  const StyleDefinition* found = nullptr;
  for (const MaterialFile& file : level.includes) {
    if (file.styles.contains(name)) found = &file.styles.at(name);
  }
  return level.styles.contains(name) ? &level.styles.at(name) : found;
}

}  // namespace

std::shared_ptr<const BoundRules> StyleBook::rules_of(std::size_t level, const std::string& name) {
  std::shared_ptr<const BoundRules>& rules = known_[{level, name}];
  if (rules) return rules;
  // What a generator expands to has the styles of the file that holds it.
  const auto file = std::ranges::find(tree_.levels, tree_.levels[level].path, &LevelFile::path);
  rules = std::make_shared<const BoundRules>(look_up(file - tree_.levels.begin(), name));
  return rules;
}

BoundRules StyleBook::look_up(std::size_t level, const std::string& name) {
  BoundRules rules;
  for (const std::size_t owner : {std::size_t{0}, level}) {
    const StyleDefinition* found = definition_in(*tree_.levels[owner].level, name);
    if (!found) continue;
    if (found->base) add_built_in(*found->base, owner, rules);
    add_rules(*found, materials_[owner].names, rules);
    return rules;
  }
  add_built_in(static_cast<BuiltInStyle>(find_name(name, built_in_styles).value()), level, rules);
  return rules;
}

void StyleBook::add_built_in(BuiltInStyle style, std::size_t level, BoundRules& rules) {
  const MaterialFile& file = built_in_style_file(style);
  MaterialNames names = materials_[level].names;
  const auto resolved = resolve_materials(file.materials);
  for (const ResolvedMaterial& own : *resolved) names[own.material.name] = enter(own.material, level);
  add_rules(file.styles.begin()->second, names, rules);
}

/// A level's material of the same name takes its place. One that only another prefab has does not.
MaterialId StyleBook::enter(Material material, std::size_t level) {
  for (const std::size_t owner : {std::size_t{0}, level}) {
    const MaterialNames& names = materials_[owner].names;
    if (const auto found = names.find(material.name); found != names.end()) return found->second;
  }
  for (std::optional<MaterialId> other; (other = table_.find(material.name)); material.name += " (style)") {
    if (table_[*other] == material) return *other;
  }
  return table_.all().size() == MaterialTable::limit ? *table_.find(default_material) : table_.put(std::move(material));
}

void StyleBook::add_rules(const StyleDefinition& style, const MaterialNames& names, BoundRules& rules) const {
  for (const StyleRule& given : style.rules) {
    BoundRule& rule = rules.emplace_back(BoundRule{.given = given, .colors = given.colors});
    for (const std::string& name : given.materials) rule.materials.push_back(names.at(name));
    if (given.material.empty()) continue;
    const MaterialId material = names.at(given.material);
    if (rule.colors.empty()) rule.colors = {table_[material].color};
    // A surface that turned to water would no longer hold what stands on it.
    if (table_[material].form == Form::cube) rule.material = material;
  }
}

}  // namespace brickyard
