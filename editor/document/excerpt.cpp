#include "editor/document/excerpt.hpp"

#include "editor/document/arrange.hpp"
#include "editor/document/references.hpp"
#include "formats/io/paths.hpp"
#include "formats/level/known_materials.hpp"
#include "formats/level/write.hpp"

namespace brickyard::editor {
namespace {

namespace fs = std::filesystem;

void take_used_materials(Level& part, const std::vector<MaterialDefinition>& all) {
  for (std::size_t known = ~std::size_t{0}; std::exchange(known, part.materials.size()) != part.materials.size();) {
    Ids used;
    for_each_material_use(part, [&](const std::string& name) { used.insert(name); });
    part.materials.clear();
    std::ranges::copy_if(all, std::back_inserter(part.materials),
                         [&](const MaterialDefinition& material) { return used.contains(material.name); });
  }
}

void take_used_styles(Level& part, StyleDefinitions all) {
  for_each_object(part.objects, [&](const LevelObject& object) {
    if (const auto* style = std::get_if<StyleObject>(&object.details)) part.styles.insert(all.extract(style->style));
    if (const auto* dungeon = std::get_if<DungeonObject>(&object.details)) {
      for (const auto* names : {&dungeon->room_styles, &dungeon->corridor_styles}) {
        for (const std::string& name : *names) part.styles.insert(all.extract(name));
      }
    }
  });
}

}  // namespace

Level excerpt(const Document& document, const Ids& ids, glm::dvec3 origin, const fs::path& folder) {
  const Outline& outline = document.outline();
  const Ids all = outline.with_followers(ids);
  Level part{.voxel_size = outline.level().voxel_size};
  for (const OutlineEntry& entry : outline.entries()) {
    if (!all.contains(entry.object->id) || all.contains(outline.id_of(entry.group))) continue;
    LevelObject& object = part.objects.emplace_back(*entry.object);
    if (object.takes_material()) object.material = outline.material_of(entry);
    if (object.effect() == Effect::voxels && object.takes_material()) object.mode = outline.mode_of(entry);
  }
  for_each_object(part.objects, [&](LevelObject& object) {
    const OutlineEntry& entry = *outline.find(object.id);
    if (all.contains(outline.id_of(entry.parent))) return;
    const std::string holder = outline.id_of(entry.group);
    object.on.clear();
    place(object, entry.space, all.contains(holder) ? outline.space_of(holder) : translation(origin));
  });
  take_used_styles(part, outline.level().all_styles());
  take_used_materials(part, outline.level().all_materials());
  for_each_file(part, [&](FileReference& file) { rebase(file, document.folder(), folder); });
  return part;
}

Edit paste(Level pasted, const fs::path& folder, glm::dvec3 offset) {
  for_each_file(pasted, [&](FileReference& file) { file = reference_to(folder / file.path, folder); });
  for (LevelObject& object : pasted.objects) {
    if (object.on.empty()) object.position = tidy(object.position + offset);
  }
  return [pasted = std::move(pasted)](Level& level, const Outline& before) {
    Ids known;  // A built-in material that the level uses keeps its values too.
    for_each_material_use(level, [&](const std::string& name) { known.insert(name); });
    for (const MaterialDefinition& material : level.all_materials()) known.insert(material.name);
    for (const MaterialDefinition& material : pasted.all_materials()) {
      if (!known.contains(material.name)) level.materials.push_back(material);
    }
    const StyleDefinitions styles = level.all_styles();
    for (const auto& style : pasted.all_styles()) {
      if (!styles.contains(style.first)) level.styles.insert(style);
    }
    return append_objects(level, before, pasted.objects);
  };
}

Result<> save_as_prefab(Document& document, const Ids& ids, glm::dvec3 origin, const fs::path& path) {
  const Level prefab = excerpt(document, ids, origin, path.parent_path());
  bool reaches_itself = identity_of(path) == identity_of(document.path());
  for_each_object(prefab.objects, [&](const LevelObject& object) {
    const auto* inner = std::get_if<PrefabObject>(&object.details);
    reaches_itself |= inner && identity_of(path.parent_path() / inner->source.path) == identity_of(path);
  });
  if (reaches_itself) return bad_input(path.string() + ": a prefab cannot hold itself; give it another name");
  BY_CHECK(write_level(prefab, path));
  LevelObject use{.details = PrefabObject{reference_to(path, document.folder())}, .name = bare_name(path)};
  return document.edit("Save as prefab", [&](Level& level, const Outline& before) {
    // It stands where the first of them stood, so that what was built into them still comes later.
    const std::vector<const OutlineEntry*> leaders = before.leaders(ids);
    const OutlineEntry* first = leaders.front();
    const auto has_its_host = [&](const OutlineEntry* entry) { return entry->object->on == first->object->on; };
    if (std::ranges::all_of(leaders, has_its_host)) use.on = first->object->on;
    place(use, translation(origin), before.space_of(use.on));
    while (first->group) first = &before.entries()[*first->group];
    const auto at = std::ranges::find(level.objects, first->object->id, &LevelObject::id) - level.objects.begin();
    Ids made = append_objects(level, before, {use});
    std::rotate(level.objects.begin() + at + 1, level.objects.end() - 1, level.objects.end());
    remove(ids)(level, before);
    return made;
  });
}

}  // namespace brickyard::editor
