#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "formats/level/style.hpp"

namespace brickyard {

/// A rule with its materials found in the scene's table.
struct BoundRule {
  StyleRule given;
  std::vector<MaterialId> materials;
  std::optional<MaterialId> material;
  std::vector<Color> colors;  ///< Those given, or else the material's.
};

using BoundRules = std::vector<BoundRule>;

/// One use of a style: all that decides what it does to a surface.
struct PlacedStyle {
  std::shared_ptr<const BoundRules> rules;
  glm::dmat4 to_box{1};  ///< From the level's space to one whose origin is the box's corner. Both are in metres.
  glm::dvec3 size{1};
  int seed = 0;
  std::vector<MaterialId> spared;      ///< Only a rule that asks for one of these by name touches it.
  std::vector<MaterialId> color_only;  ///< These keep their shape and their material.
};

}  // namespace brickyard
