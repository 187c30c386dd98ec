#include "editor/document/arrange.hpp"

#include "editor/document/object_lists.hpp"
#include "formats/level/rotation.hpp"

namespace brickyard::editor {

glm::dmat4 translation(glm::dvec3 by) {
  glm::dmat4 space(1);
  space[3] = {by, 1};
  return space;
}

glm::dmat4 about(glm::dvec3 pivot, const glm::dmat3& axes) {
  return translation(pivot) * glm::dmat4(axes) * translation(-pivot);
}

void place(LevelObject& object, const glm::dmat4& space, const glm::dmat4& parent) {
  const glm::dmat4 own = glm::inverse(parent) * space;
  glm::dmat3 axes(own);
  object.position = tidy(own[3]);
  object.mirror = glm::determinant(axes) < 0;
  if (object.mirror) axes[0] = -axes[0];
  // Angles that still give the right rotation stay as they were typed.
  const glm::dmat3 error = axes - rotation_matrix(object.rotation);
  if (glm::length(error[0]) + glm::length(error[1]) > 1e-9) object.rotation = rotation_angles(axes);
}

Ids append_objects(Level& level, const Outline& before, Objects objects) {
  IdMaker maker(before);
  std::map<std::string, std::string> renamed;
  for_each_object(objects, [&](LevelObject& object) {
    std::string id = maker.make(object.type());
    if (!object.id.empty()) renamed[object.id] = id;
    object.id = std::move(id);
  });
  Ids added, leading;
  for_each_object(objects, [&](LevelObject& object) {
    if (const auto host = renamed.find(object.on); host != renamed.end()) object.on = host->second;
    added.insert(object.id);
  });
  for (LevelObject& object : objects) {
    if (!added.contains(object.on)) leading.insert(object.id);
    level.objects.push_back(std::move(object));
  }
  return leading;
}

void transform_objects(Level& level, const Outline& before, const Ids& ids, const glm::dmat4& change) {
  std::map<std::string_view, const OutlineEntry*> leaders;
  Ids moved = ids;  // A group takes its members along, even those that are on something else.
  for (const OutlineEntry& entry : before.entries()) {
    if (entry.group && moved.contains(before.id_of(entry.group))) moved.insert(entry.object->id);
  }
  for (const OutlineEntry* entry : before.leaders(moved)) leaders[entry->object->id] = entry;
  for_each_object(level.objects, [&](LevelObject& object) {
    const auto leader = leaders.find(object.id);
    if (leader == leaders.end()) return;
    place(object, change * leader->second->space, before.space_of(before.id_of(leader->second->parent)));
  });
}

Edit add(Objects objects) {
  return [objects = std::move(objects)](Level& level, const Outline& before) {
    return append_objects(level, before, objects);
  };
}

Edit add_unselected(Objects objects) {
  return [adding = add(std::move(objects))](Level& level, const Outline& before) {
    adding(level, before);
    return Ids();
  };
}

Edit transform(Ids ids, const glm::dmat4& change) {
  return [ids = std::move(ids), change](Level& level, const Outline& before) {
    transform_objects(level, before, ids, change);
    return ids;
  };
}

Edit modify(Ids ids, std::function<void(LevelObject&)> change) {
  return [ids = std::move(ids), change = std::move(change)](Level& level, const Outline& /*before*/) {
    for_each_object(level.objects, [&](LevelObject& object) {
      if (ids.contains(object.id)) change(object);
    });
    return std::nullopt;
  };
}

Edit give_material(Ids ids, std::string material) {
  return modify(std::move(ids), [material = std::move(material)](LevelObject& object) {
    if (object.takes_material()) object.material = material;
  });
}

Edit remove(Ids ids) {
  return [ids = std::move(ids)](Level& level, const Outline& before) {
    erase_objects(level, before.with_followers(ids));
    return std::nullopt;
  };
}

Edit duplicate(Ids ids, const glm::dmat4& change) {
  return [ids = std::move(ids), change](Level& level, const Outline& before) {
    const Ids all = before.with_followers(ids);
    IdMaker maker(before);
    std::map<std::string, std::string> copy_ids;
    for (const OutlineEntry& entry : before.entries()) {
      if (all.contains(entry.object->id)) copy_ids[entry.object->id] = maker.make(entry.object->type());
    }
    Level moved = level;
    transform_objects(moved, before, ids, change);
    for (const OutlineEntry* entry : outermost(before, all)) {
      Objects copy = {*find_object(moved, entry->object->id)};
      for_each_object(copy, [&](LevelObject& object) {
        object.id = copy_ids[object.id];
        if (all.contains(object.on)) object.on = copy_ids[object.on];
      });
      Objects& list = list_of(level, before.id_of(entry->group));
      list.insert(std::ranges::find(list, entry->object->id, &LevelObject::id) + 1, std::move(copy.front()));
    }
    Ids copies;
    for (const OutlineEntry* entry : before.leaders(ids)) copies.insert(copy_ids[entry->object->id]);
    return copies;
  };
}

Edit attach(Ids ids, std::string host) {
  return [ids = std::move(ids), host = std::move(host)](Level& level, const Outline& before) {
    for (const OutlineEntry* entry : before.leaders(ids)) {
      LevelObject& object = *find_object(level, entry->object->id);
      object.on = host;
      place(object, entry->space, before.space_of(host.empty() ? before.id_of(entry->group) : host));
    }
    return std::nullopt;
  };
}

}  // namespace brickyard::editor
