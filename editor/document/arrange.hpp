#pragma once

#include <string>
#include <vector>

#include "editor/document/document.hpp"

// Edits that add, move, copy, group and remove objects. Ids that the level lacks are passed over.

namespace brickyard::editor {

/// To a micrometre, so that files have short numbers.
[[nodiscard]] inline double tidy(double metres) { return std::round(metres * 1e6) / 1e6; }
[[nodiscard]] inline glm::dvec3 tidy(glm::dvec3 metres) { return glm::round(metres * 1e6) / 1e6; }

[[nodiscard]] glm::dmat4 translation(glm::dvec3 by);
/// Turns or mirrors space about a point.
[[nodiscard]] glm::dmat4 about(glm::dvec3 pivot, const glm::dmat3& axes);

/// Sets the position, rotation and mirror that give an object `space` when it lives in `parent`.
void place(LevelObject& object, const glm::dmat4& space, const glm::dmat4& parent = glm::dmat4(1));

/// Puts objects at the end of the level with new ids. One that is `on` another of them stays so.
[[nodiscard]] Ids append_objects(Level& level, const Outline& before, std::vector<LevelObject> objects);
/// Moves objects by a change of the level's space that does not scale.
void transform_objects(Level& level, const Outline& before, const Ids& ids, const glm::dmat4& change);

/// Adds and selects.
[[nodiscard]] Edit add(std::vector<LevelObject> objects);
/// Adds, and selects nothing.
[[nodiscard]] Edit add_unselected(std::vector<LevelObject> objects);
[[nodiscard]] Edit transform(Ids ids, const glm::dmat4& change);
[[nodiscard]] Edit modify(Ids ids, std::function<void(LevelObject&)> change);
/// To those that take one.
[[nodiscard]] Edit give_material(Ids ids, std::string material);
/// With all that follows them.
[[nodiscard]] Edit remove(Ids ids);
/// Each copy comes right after its original, with copies of all that follows it, and is then moved by `change`.
[[nodiscard]] Edit duplicate(Ids ids, const glm::dmat4& change);

/// Where in the order objects go: into a group, or the level if it is empty; before one of its members, or else last.
struct Destination {
  std::string group, before;
};

/// Objects keep their places in space, and the material and mode that their groups gave them. What is on
/// them stays after them.
[[nodiscard]] Edit reorder(Ids ids, Destination to);
/// One place earlier or later in each one's own list.
[[nodiscard]] Edit shift_order(Ids ids, bool later);
/// Whether the order of two objects may matter.
using Meets = std::function<bool(const OutlineEntry&, const OutlineEntry&)>;
/// Objects that meet keep their order, so one that lies between members may have to join them.
[[nodiscard]] Edit group(Ids ids, Meets meets = {});
[[nodiscard]] Edit ungroup(Ids ids);
/// Puts objects on another, or with an empty `host` on none, where they stand.
[[nodiscard]] Edit attach(Ids ids, std::string host);

}  // namespace brickyard::editor
