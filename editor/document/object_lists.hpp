#pragma once

#include <functional>

#include "editor/document/outline.hpp"

// A level's objects are a list, in which each group holds another.

namespace brickyard::editor {

using Objects = std::vector<LevelObject>;

/// Visits every list of objects, the innermost first.
void for_each_list(Objects& objects, const std::function<void(Objects&)>& visit);
/// The level's own, if there is no such group.
[[nodiscard]] Objects& list_of(Level& level, std::string_view group);
void erase_objects(Level& level, const Ids& ids);
/// Those that are in no group among them, in the level's order.
[[nodiscard]] std::vector<const OutlineEntry*> outermost(const Outline& outline, const Ids& ids);

}  // namespace brickyard::editor
