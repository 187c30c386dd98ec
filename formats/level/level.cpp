#include "formats/level/level.hpp"

#include <map>

#include "formats/level/keys.hpp"

namespace brickyard {
namespace {

template <class Value>
void lay_over(Value& earlier, const Value& later) {
  if constexpr (HasKeys<Value>) {
    for_each_key<Value>([&](const auto& key) { lay_over(earlier.*key.member, later.*key.member); });
  } else if (later != Value()) {
    earlier = later;
  }
}

/// One that names another base starts anew from that.
void redefine(MaterialDefinition& earlier, MaterialDefinition later) {
  if (later.base == later.name) later.base.clear();
  if (!later.base.empty()) earlier = {.name = later.name};
  if (later.sound) earlier.sounds = {};
  if (later.texture) earlier.textures = {};
  lay_over(earlier, later);
}

}  // namespace

std::vector<MaterialDefinition> Level::all_materials() const {
  if (includes.empty()) return materials;
  std::vector<MaterialDefinition> all;
  std::map<std::string_view, std::size_t> places;
  const auto add = [&](const std::vector<MaterialDefinition>& definitions) {
    for (const MaterialDefinition& definition : definitions) {
      const auto [place, is_new] = places.try_emplace(definition.name, all.size());
      is_new ? all.push_back(definition) : redefine(all[place->second], definition);
    }
  };
  for (const MaterialFile& file : includes) add(file.materials);
  add(materials);
  return all;
}

StyleDefinitions Level::all_styles() const {
  StyleDefinitions all = styles;
  for (auto file = includes.rbegin(); file != includes.rend(); ++file)
    all.insert(file->styles.begin(), file->styles.end());
  return all;
}

}  // namespace brickyard
