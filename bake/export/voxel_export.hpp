#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "formats/io/result.hpp"
#include "formats/package/catalog.hpp"
#include "runtime/world/grid.hpp"

namespace brickyard {

struct ExportedVoxels {
  std::uint64_t voxels = 0, bytes = 0;
  std::vector<std::string> warnings;  ///< Of what the format cannot hold.
};

/// Refuses so many voxels if no .vox file can hold them, so that they need not be read.
[[nodiscard]] Result<> check_vox_room(std::uint64_t voxels, const std::filesystem::path& path);

// Both write the resident chunks of a grid, as docs/voxel-files.md describes.

[[nodiscard]] Result<ExportedVoxels> export_vox(const Grid& grid, const Catalog& catalog,
                                                const std::filesystem::path& path);
[[nodiscard]] Result<ExportedVoxels> export_vdb(const Grid& grid, const Catalog& catalog,
                                                const std::filesystem::path& path);

}  // namespace brickyard
