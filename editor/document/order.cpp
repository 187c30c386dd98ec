#include <ranges>

#include "editor/document/arrange.hpp"
#include "editor/document/object_lists.hpp"

namespace brickyard::editor {
namespace {

using Entries = std::vector<const OutlineEntry*>;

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

bool is_inside(const Outline& outline, const OutlineEntry& entry, const OutlineEntry& group) {
  const OutlineEntry* holder = entry.group ? &outline.entries()[*entry.group] : nullptr;
  return holder && (holder == &group || is_inside(outline, *holder, group));
}

/// Whether an object comes before a destination.
bool precedes(const Outline& outline, const OutlineEntry& entry, const Destination& to) {
  if (const OutlineEntry* next = outline.find(to.before)) return &entry < next;
  const OutlineEntry* group = outline.find(to.group);
  return !group || &entry < group || is_inside(outline, entry, *group);
}

/// A new group stands where its last member stood. What an earlier member would then overwrite comes after the group,
/// or joins it if a later member overwrites it in turn.
struct Grouping {
  Ids members, after;

  Grouping(const Outline& outline, const Ids& ids, const Meets& meets) : members(ids) {
    const Entries chosen = outermost(outline, ids);
    const OutlineEntry& last = *chosen.back();
    const auto meets_any = [&](const Entries& others, const OutlineEntry* entry, auto order) {
      return meets && std::ranges::any_of(others, [&](auto* it) { return order(it, entry) && meets(*it, *entry); });
    };
    const Ids followers = outline.with_followers(ids);
    for (const OutlineEntry* entry : outermost(outline, followers)) {
      if (entry < &last && entry->group != last.group && !is_inside(outline, last, *entry))
        members.insert(entry->object->id);
    }
    Entries earlier = chosen, later = chosen;
    for (const OutlineEntry& entry : std::span(chosen.front(), &last)) {
      if (entry.group != last.group || ids.contains(entry.object->id)) continue;
      if (followers.contains(entry.object->id) || meets_any(earlier, &entry, std::less())) earlier.push_back(&entry);
    }
    for (const OutlineEntry* entry : std::span(earlier).subspan(chosen.size()) | std::views::reverse) {
      const bool joins = meets_any(later, entry, std::greater());
      (joins ? members : after).insert(entry->object->id);
      if (joins) later.push_back(entry);
    }
    std::erase_if(members, [&](const std::string& id) { return !outline.find(id); });
  }
};

}  // namespace

Edit reorder(Ids ids, Destination to) {
  return [ids = std::move(ids), to = std::move(to)](Level& level, const Outline& before) {
    if (before.with_followers(ids).contains(to.group) || ids.contains(to.before)) return ids;
    Ids moved = before.with_followers(ids);
    std::erase_if(moved,
                  [&](const std::string& id) { return !ids.contains(id) && !precedes(before, *before.find(id), to); });
    erase_objects(level, moved);
    insert_objects(level, to, rehoused(before, outermost(before, moved), to.group));
    return ids;
  };
}

Edit shift_order(Ids ids, bool later) {
  return [ids = std::move(ids), later](Level& level, const Outline& before) {
    const Ids moved = later ? before.with_followers(ids) : ids;
    for_each_list(level.objects, [&](Objects& list) {
      if (later) std::ranges::reverse(list);
      for (std::size_t i = 1; i < list.size(); ++i) {
        if (moved.contains(list[i].id) && !moved.contains(list[i - 1].id)) std::swap(list[i], list[i - 1]);
      }
      if (later) std::ranges::reverse(list);
    });
    return std::nullopt;
  };
}

Edit group(Ids ids, Meets meets) {
  return [ids = std::move(ids), meets = std::move(meets)](Level& level, const Outline& before) {
    const Entries chosen = outermost(before, ids);
    if (chosen.empty()) return ids;
    const Grouping grouping(before, ids, meets);
    const std::string outer = before.id_of(chosen.back()->group), id = IdMaker(before).make("group");
    insert_objects(level, {outer, chosen.back()->object->id}, {{.details = GroupObject{}, .id = id}});
    erase_objects(level, grouping.members);
    Objects& list = list_of(level, outer);
    const auto holder = std::ranges::find(list, id, &LevelObject::id);
    std::stable_partition(list.begin(), holder + 1,
                          [&](const LevelObject& object) { return !grouping.after.contains(object.id); });
    insert_objects(level, {id}, rehoused(before, outermost(before, grouping.members), outer));
    return Ids{id};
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
      Objects loose = rehoused(before, members, outer);
      for (LevelObject& object : loose) {
        if (!object.on.empty() || holder->object->on.empty()) continue;
        object.on = holder->object->on;
        place(object, before.space_of(object.id), before.space_of(object.on));
      }
      insert_objects(level, {outer, holder->object->id}, std::move(loose));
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

}  // namespace brickyard::editor
