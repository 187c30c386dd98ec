#pragma once

#include <map>
#include <string>
#include <vector>

#include "bake/scene/level_tree.hpp"
#include "bake/scene/scene.hpp"

namespace brickyard {

/// What each material's name means in one level file.
using MaterialNames = std::map<std::string, MaterialId, std::less<>>;

/// A material that is not listed is automatic.
using Stylings = std::map<MaterialId, Styling>;

/// A material's texture that is lost or unreadable.
struct LostTexture {
  std::filesystem::path identity;
  std::string message;
  TextPlace place;  ///< Where its level names it, or includes the file that does.
};

/// What came of the materials of one level file.
struct LevelMaterials {
  MaterialNames names;
  Stylings stylings;
  std::vector<LostTexture> lost_textures;
};

[[nodiscard]] MaterialNames names_in(const MaterialTable& table);

/// Puts the materials of every level, their textures and the root's crack stamps into the scene. A prefab keeps its own
/// materials, but for those that the root defines too. The result has an entry for each of `tree.levels`.
[[nodiscard]] Result<std::vector<LevelMaterials>> gather_materials(const LevelTree& tree, Sources& sources,
                                                                   Scene& scene);

}  // namespace brickyard
