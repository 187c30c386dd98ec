#pragma once

#include <array>
#include <string_view>

#include "formats/package/catalog.hpp"

namespace brickyard {

/// One part of a catalog, as a section of a package.
struct CatalogSection {
  std::string_view tag;
  void (*write)(ByteWriter&, const Catalog&);
  void (*read)(ByteReader&, Catalog&);
  /// Only an optional section has this. It is left out of a package whose catalog does not need it.
  bool (*needed)(const Catalog&) = nullptr;
};

/// In the order in which they must be read.
extern const std::array<CatalogSection, 9> catalog_sections;

/// The voxels of a fitting, in a package or a save. There may be none.
void write_fitting_voxels(ByteWriter& out, std::span<const VoxelCoord> voxels);
[[nodiscard]] std::vector<VoxelCoord> read_fitting_voxels(ByteReader& in);

}  // namespace brickyard
