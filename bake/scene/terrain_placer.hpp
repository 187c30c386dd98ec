#pragma once

#include <vector>

#include "bake/scene/level_tree.hpp"
#include "bake/scene/materials.hpp"
#include "bake/scene/scene.hpp"

namespace brickyard {

/// One use of a prefab that a terrain scatters.
struct ScatteredPrefab {
  std::size_t level;  ///< In LevelTree::levels.
  glm::dmat4 space;
};

/// Makes a terrain of the placement of its box, which has the material of its rock. `axes` are the object's.
[[nodiscard]] std::vector<ScatteredPrefab> place_terrain(const TreeObject& source, const glm::dmat3& axes,
                                                         const MaterialNames& names, const Catalog& catalog,
                                                         Placement& placement);

}  // namespace brickyard
