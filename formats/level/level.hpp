#pragma once

#include <optional>
#include <vector>

#include "formats/level/material_definition.hpp"
#include "formats/level/object.hpp"
#include "formats/level/settings.hpp"
#include "formats/package/weapons.hpp"

namespace brickyard {

/// A file of materials and styles that levels share.
struct MaterialFile {
  FileReference source;
  /// As they were when the level was read, with their textures' paths starting at the level's folder. A level is saved
  /// without them.
  std::vector<MaterialDefinition> materials;
  StyleDefinitions styles;

  bool operator==(const MaterialFile&) const = default;
};

/// The level document: a plain value that may be copied and compared. docs/levels.md describes it.
struct Level {
  static constexpr int format = 1;
  static constexpr std::size_t crack_stamps_limit = 256;

  double voxel_size = 0.05;          ///< Metres.
  std::optional<double> ground = 0;  ///< Metres.
  std::vector<MaterialFile> includes;
  std::vector<MaterialDefinition> materials;
  std::vector<FileReference> crack_stamps;
  std::vector<LevelObject> objects;  ///< Later ones win.
  Budgets budgets;
  ReadAt budgets_at;
  Weapons weapons;
  Checks checks;
  std::string schema;  ///< The key "$schema", which only text editors use.
  StyleDefinitions styles;

  /// Those of the included files and then its own, with each name once: a later definition changes an earlier one.
  [[nodiscard]] std::vector<MaterialDefinition> all_materials() const;
  /// Likewise, but a later definition replaces an earlier one.
  [[nodiscard]] StyleDefinitions all_styles() const;

  bool operator==(const Level&) const = default;
};

}  // namespace brickyard
