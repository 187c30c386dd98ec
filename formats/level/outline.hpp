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
  std::optional<std::size_t> group;  ///< The entry of the group that holds it.
  glm::dmat4 space{1};               ///< From its own space to the level's. It may mirror, but never scales.
};

/// An `id` or an `on` that cannot stand.
struct BrokenLink {
  std::size_t entry = 0;
  std::string_view key;
  std::string complaint;  ///< To follow the key in a message.
};

/// Every object in the file's order, so a group comes just before its members.
[[nodiscard]] tl::expected<std::vector<OutlineEntry>, BrokenLink> outline_of(const Level& level);

/// Gives an id such as "box-3" to each object that has none. Those that have one keep it.
void assign_ids(Level& level);

}  // namespace brickyard
