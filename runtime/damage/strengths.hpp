#pragma once

#include <cmath>
#include <vector>

#include "runtime/world/command.hpp"

namespace brickyard {

/// The power that removes one whole voxel of each material, at a package's voxel size.
class Strengths {
 public:
  /// More than any command has.
  static constexpr Power indestructible = 1024 * power_limit;

  explicit Strengths(const Catalog& catalog) {
    constexpr double reference_size = 0.05;
    for (const Material& material : catalog.materials.all()) {
      const double power = std::round(material.strength * (catalog.voxel_size / reference_size) * power_unit);
      const bool breaks =
          !material.indestructible && material.form != Form::fluid && power < static_cast<double>(indestructible);
      powers_.push_back(breaks ? static_cast<Power>(std::max(power, 1.0)) : indestructible);
    }
  }

  [[nodiscard]] Power operator[](MaterialId material) const { return powers_[static_cast<std::size_t>(material)]; }

 private:
  std::vector<Power> powers_;
};

}  // namespace brickyard
