#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/glm.hpp>
#include <tl/expected.hpp>

#include "formats/level/level.hpp"

namespace brickyard {

/// An object with its place in the level. It lasts until the level changes.
struct OutlineEntry {
  const LevelObject* object = nullptr;
  std::optional<std::size_t> group;   ///< The entry of the group that holds it.
  std::optional<std::size_t> parent;  ///< The entry in whose space it lives: the one it is on, or else its group.
  glm::dmat4 space{1};                ///< From its own space to the level's. It may mirror, but never scales.
};

/// An `id` or an `on` that cannot stand.
struct BrokenLink {
  std::size_t entry = 0;
  std::string_view key;
  std::string complaint;  ///< To follow the key in a message.
};

/// Every object in the file's order, so a group comes just before its members.
[[nodiscard]] tl::expected<std::vector<OutlineEntry>, BrokenLink> outline_of(const Level& level);

/// Visits a list of objects and the members of its groups, in the outline's order.
void for_each_object(auto& objects, const auto& visit) {
  for (auto& object : objects) {
    visit(object);
    if (auto* group = std::get_if<GroupObject>(&object.details)) for_each_object(group->objects, visit);
  }
}

/// Gives an id such as "box-3" to each object that has none. Those that have one keep it.
void assign_ids(Level& level);

}  // namespace brickyard
