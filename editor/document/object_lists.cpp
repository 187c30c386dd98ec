#include "editor/document/object_lists.hpp"

namespace brickyard::editor {

void for_each_list(Objects& objects, const std::function<void(Objects&)>& visit) {
  for (LevelObject& object : objects) {
    if (auto* group = std::get_if<GroupObject>(&object.details)) for_each_list(group->objects, visit);
  }
  visit(objects);
}

Objects& list_of(Level& level, std::string_view group) {
  LevelObject* holder = group.empty() ? nullptr : find_object(level, group);
  return holder && holder->is<GroupObject>() ? std::get<GroupObject>(holder->details).objects : level.objects;
}

void erase_objects(Level& level, const Ids& ids) {
  for_each_list(level.objects, [&](Objects& list) {
    std::erase_if(list, [&](const LevelObject& object) { return ids.contains(object.id); });
  });
}

std::vector<const OutlineEntry*> outermost(const Outline& outline, const Ids& ids) {
  std::vector<const OutlineEntry*> found;
  std::vector<bool> covered(outline.entries().size());
  for (const OutlineEntry& entry : outline.entries()) {
    const bool inside = entry.group && covered[*entry.group], chosen = ids.contains(entry.object->id);
    covered[outline.index_of(entry)] = inside || chosen;
    if (chosen && !inside) found.push_back(&entry);
  }
  return found;
}

}  // namespace brickyard::editor
