#include "editor/document/arrange.hpp"

#include "editor/document/references.hpp"
#include "formats/level/rotation.hpp"

namespace brickyard::editor {
namespace {

using Objects = std::vector<LevelObject>;

/// Visits every list of objects, the innermost first.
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

/// Those that are in no group among them, in the level's order.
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

/// Copies that look the same in another group as the originals do in theirs.
Objects rehoused(const Outline& outline, std::span<const OutlineEntry* const> entries, const std::string& group) {
  Objects objects;
  for (const OutlineEntry* entry : entries) {
    LevelObject& object = objects.emplace_back(*entry->object);
    if (outline.id_of(entry->group) == group) continue;
    if (object.takes_material()) object.material = outline.material_of(*entry);
    if (object.effect() == Effect::voxels && object.takes_material()) object.mode = outline.mode_of(*entry);
    if (object.on.empty()) place(object, entry->space, outline.space_of(group));
  }
  return objects;
}

void insert_objects(Level& level, const Destination& to, Objects objects) {
  Objects& list = list_of(level, to.group);
  list.insert(std::ranges::find(list, to.before, &LevelObject::id), std::move_iterator(objects.begin()),
              std::move_iterator(objects.end()));
}

}  // namespace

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
  for (const OutlineEntry* entry : before.leaders(ids)) leaders[entry->object->id] = entry;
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

Edit replace_source(std::string from, FileReference to) {
  return [from = std::move(from), to = std::move(to)](Level& level, const Outline& /*before*/) {
    for_each_file(level.objects, [&](FileReference& file) { file = file.path == from ? to : file; });
    return std::nullopt;
  };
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

Edit reorder(Ids ids, Destination to) {
  return [ids = std::move(ids), to = std::move(to)](Level& level, const Outline& before) {
    if (before.with_followers(ids).contains(to.group) || ids.contains(to.before)) return ids;
    erase_objects(level, ids);
    insert_objects(level, to, rehoused(before, outermost(before, ids), to.group));
    return ids;
  };
}

Edit shift_order(Ids ids, bool later) {
  return [ids = std::move(ids), later](Level& level, const Outline& /*before*/) {
    for_each_list(level.objects, [&](Objects& list) {
      if (later) std::ranges::reverse(list);
      for (std::size_t i = 1; i < list.size(); ++i) {
        if (ids.contains(list[i].id) && !ids.contains(list[i - 1].id)) std::swap(list[i], list[i - 1]);
      }
      if (later) std::ranges::reverse(list);
    });
    return std::nullopt;
  };
}

Edit group(Ids ids) {
  return [ids = std::move(ids)](Level& level, const Outline& before) {
    const std::vector<const OutlineEntry*> chosen = outermost(before, ids);
    if (chosen.empty()) return ids;
    // The group stands where its last member stood. What follows a member and came earlier joins it, to stay after it.
    const OutlineEntry& last = *chosen.back();
    const std::string outer = before.id_of(last.group);
    Ids members = before.with_followers(ids);
    std::erase_if(members, [&](const std::string& id) {
      const OutlineEntry* entry = before.find(id);
      return !ids.contains(id) && (entry > &last || entry->object->is<GroupObject>());
    });
    const LevelObject holder{.details = GroupObject{}, .id = IdMaker(before).make("group")};
    insert_objects(level, {outer, last.object->id}, {holder});
    erase_objects(level, members);
    insert_objects(level, {holder.id}, rehoused(before, outermost(before, members), outer));
    return Ids{holder.id};
  };
}

Edit ungroup(Ids ids) {
  return [ids = std::move(ids)](Level& level, const Outline& before) {
    Ids freed, groups;
    for (const OutlineEntry* holder : outermost(before, ids)) {
      if (!holder->object->is<GroupObject>()) continue;
      std::vector<const OutlineEntry*> members;
      for (const LevelObject& member : std::get<GroupObject>(holder->object->details).objects) {
        members.push_back(before.find(*freed.insert(member.id).first));
      }
      const std::string outer = before.id_of(holder->group);
      insert_objects(level, {outer, holder->object->id}, rehoused(before, members, outer));
      groups.insert(holder->object->id);
    }
    erase_objects(level, groups);
    for_each_object(level.objects, [&](LevelObject& object) {
      if (!groups.contains(object.on)) return;
      const OutlineEntry& entry = *before.find(object.id);
      const std::string own = before.id_of(entry.group);
      object.on.clear();
      place(object, entry.space, before.space_of(groups.contains(own) ? before.id_of(before.find(own)->group) : own));
    });
    return groups.empty() ? ids : freed;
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
