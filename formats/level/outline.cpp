#include "formats/level/outline.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "formats/json/literals.hpp"
#include "formats/json/names.hpp"
#include "formats/level/ancestry.hpp"
#include "formats/level/rotation.hpp"

namespace brickyard {
namespace {

using Parents = std::vector<std::optional<std::size_t>>;

void list_objects(const std::vector<LevelObject>& objects, std::optional<std::size_t> group,
                  std::vector<OutlineEntry>& entries) {
  for (const LevelObject& object : objects) {
    entries.push_back({&object, group});
    if (const auto* inner = std::get_if<GroupObject>(&object.details)) {
      list_objects(inner->objects, entries.size() - 1, entries);
    }
  }
}

/// The entry in whose space each entry lives.
tl::expected<Parents, BrokenLink> parents_of(const std::vector<OutlineEntry>& entries) {
  std::unordered_map<std::string_view, std::size_t> by_id(entries.size());
  std::vector<std::string_view> ids;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::string& id = entries[i].object->id;
    if (id.empty()) continue;
    if (!by_id.emplace(id, i).second) {
      return tl::unexpected(BrokenLink{i, "id", "is " + quote_briefly(id) + ", which an earlier object has"});
    }
    ids.push_back(id);
  }
  Parents parents;
  for (const OutlineEntry& entry : entries) {
    const std::string& on = entry.object->on;
    if (!on.empty() && !by_id.contains(on)) {
      return tl::unexpected(BrokenLink{parents.size(), "on", "has the " + unknown_name("id", on, ids)});
    }
    parents.push_back(on.empty() ? entry.group : by_id[on]);
  }
  return parents;
}

glm::dmat4 space_in_parent(const LevelObject& object) {
  glm::dmat4 space(object.rotation == glm::dvec3(0) ? glm::dmat3(1) : rotation_matrix(object.rotation));
  if (object.mirror) space[0] = -space[0];
  space[3] = {object.position, 1};
  return space;
}

}  // namespace

tl::expected<std::vector<OutlineEntry>, BrokenLink> outline_of(const Level& level) {
  std::vector<OutlineEntry> entries;
  list_objects(level.objects, std::nullopt, entries);
  const auto parents = parents_of(entries);
  if (!parents) return tl::unexpected(parents.error());
  const auto order = parents_first(*parents);
  if (!order) {
    const auto is_on = [&](std::size_t i) { return !entries[i].object->on.empty(); };
    return tl::unexpected(
        BrokenLink{*std::ranges::find_if(order.error(), is_on), "on", "makes a cycle: it leads back to this object"});
  }
  for (const std::size_t i : *order) {
    entries[i].space = space_in_parent(*entries[i].object);
    entries[i].parent = (*parents)[i];
    if (const auto parent = entries[i].parent) entries[i].space = entries[*parent].space * entries[i].space;
  }
  return entries;
}

void assign_ids(Level& level) {
  std::set<std::string> taken;
  for_each_object(level.objects, [&](const LevelObject& object) { taken.insert(object.id); });
  std::map<std::string_view, std::size_t> numbers;
  for_each_object(level.objects, [&](LevelObject& object) {
    while (object.id.empty()) {
      std::string id = std::string(object.type()) + '-' + std::to_string(++numbers[object.type()]);
      if (!taken.contains(id)) object.id = std::move(id);
    }
  });
}

}  // namespace brickyard
