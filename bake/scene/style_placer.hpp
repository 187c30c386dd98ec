#pragma once

#include <span>
#include <vector>

#include "bake/generate/style/placed_style.hpp"
#include "bake/scene/level_tree.hpp"
#include "bake/scene/materials.hpp"
#include "bake/scene/scene.hpp"

namespace brickyard {

/// The object that a style with no size covers.
struct StyleHost {
  std::span<const Placement> placements;
  bool is_room = false;  ///< Its first placement is the air within it.
};

/// Where a style's host starts and ends among the objects before it. That is the object that it is on, or else its
/// group, or else the level.
[[nodiscard]] std::pair<std::size_t, std::size_t> covered_by(const OutlineEntry& style,
                                                             std::span<const TreeObject> earlier);

/// `firsts` has the first placement of each of a level's `objects`, up to the style.
[[nodiscard]] StyleHost host_of(std::span<const TreeObject> objects, std::span<const std::size_t> firsts,
                                std::span<const Placement> placements);

/// Of the whole scene. A root's material that says nothing keeps the styling of the prefab's that it replaces, and a
/// variant has its base's.
[[nodiscard]] Stylings stylings_of(std::span<const LevelMaterials> levels,
                                   const std::map<MaterialId, MaterialId>& variants);

/// Adds the placements of one use of a style object. `start` has its names and its space. With no rules, it erases.
void place_style(const StyleObject& object, std::shared_ptr<const BoundRules> rules, const Stylings& stylings,
                 const Placement& start, const StyleHost& host, Scene& scene);

}  // namespace brickyard
