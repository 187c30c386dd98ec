#pragma once

#include <optional>
#include <vector>

#include "formats/level/material_definition.hpp"
#include "formats/level/object.hpp"
#include "formats/level/settings.hpp"
#include "formats/package/weapons.hpp"

namespace brickyard {

/// The level document: a plain value that may be copied and compared. docs/levels.md describes it.
struct Level {
  static constexpr int format = 1;
  static constexpr std::size_t crack_stamps_limit = 256;

  double voxel_size = 0.05;          ///< Metres.
  std::optional<double> ground = 0;  ///< Metres.
  std::vector<MaterialDefinition> materials;
  std::vector<FileReference> crack_stamps;
  std::vector<LevelObject> objects;  ///< Later ones win.
  Budgets budgets;
  Weapons weapons;

  bool operator==(const Level&) const = default;
};

}  // namespace brickyard
