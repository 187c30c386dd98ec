#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "formats/level/level.hpp"

namespace brickyard {

/// Those that a level may name without defining them: the built-in ones, and then those of a landscape. A package has
/// the second kind only if its level names them, so that a runtime need not look for water where there can be none.
[[nodiscard]] std::vector<Material> known_materials();

/// Visits each name of a material in the level's objects and own styles, and each base of its own materials.
void for_each_material_use(Level& level, const std::function<void(std::string&)>& visit);
/// The materials that the level's objects and styles name.
[[nodiscard]] std::set<std::string> materials_named_in(const Level& level);

}  // namespace brickyard
