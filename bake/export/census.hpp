#pragma once

#include <map>

#include "bake/export/voxel_export.hpp"

namespace brickyard {

/// What the resident chunks of a grid hold.
struct GridCensus {
  Totals totals;
  std::uint64_t damaged = 0;
  std::map<Look, std::uint64_t> looks;  ///< The voxels of each.

  explicit GridCensus(const Grid& grid);

  /// A report for a format that has only a colour and a material for each voxel, with a warning of all else.
  [[nodiscard]] ExportedVoxels report(const Catalog& catalog, std::string_view format) const;
};

}  // namespace brickyard
