#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>

#include "bake/generate/style/placed_style.hpp"
#include "bake/scene/materials.hpp"

namespace brickyard {

/// Finds styles by name, and binds each to the scene's materials once. The materials of a built-in style enter the
/// scene when it is first used.
class StyleBook {
 public:
  StyleBook(const LevelTree& tree, std::span<const LevelMaterials> materials, MaterialTable& table)
      : tree_(tree), materials_(materials), table_(table) {}

  /// What a name that the reader has accepted means in one of the tree's levels: the root's style, or else that
  /// level's, or else the built-in one.
  [[nodiscard]] std::shared_ptr<const BoundRules> rules_of(std::size_t level, const std::string& name);

 private:
  [[nodiscard]] BoundRules look_up(std::size_t level, const std::string& name);
  void add_built_in(BuiltInStyle style, std::size_t level, BoundRules& rules);
  void add_rules(const StyleDefinition& style, const MaterialNames& names, BoundRules& rules) const;
  [[nodiscard]] MaterialId enter(Material material, std::size_t level);

  const LevelTree& tree_;
  std::span<const LevelMaterials> materials_;
  MaterialTable& table_;
  std::map<std::pair<std::size_t, std::string>, std::shared_ptr<const BoundRules>> known_;
};

}  // namespace brickyard
