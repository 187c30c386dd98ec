#pragma once

#include <memory>
#include <span>

#include "bake/scene/asset.hpp"
#include "bake/scene/level_tree.hpp"
#include "bake/scene/load.hpp"
#include "bake/scene/materials.hpp"
#include "bake/scene/scene.hpp"

namespace brickyard {

/// A tree with all that its files need read.
struct FoldedScene {
  const LevelTree& tree;
  std::span<const LevelMaterials> materials;       ///< For each of `tree.levels`.
  std::span<const std::shared_ptr<Asset>> assets;  ///< For each of `tree.assets`; null for one that is left out.
  const SceneOptions& options;
};

/// Adds the placements, lights, markers and findings of the root level and of every use of a prefab. It stops
/// as soon as they have too many triangles.
[[nodiscard]] Result<> unfold(const FoldedScene& folded, Scene& scene);

}  // namespace brickyard
