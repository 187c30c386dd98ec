#pragma once

#include <cstdint>
#include <filesystem>

#include "formats/io/result.hpp"
#include "formats/package/catalog.hpp"
#include "runtime/mesh/mesher.hpp"

namespace brickyard {

struct MeshExportOptions {
  MeshMethod method = MeshMethod::greedy;
  int level = 0;        ///< Of detail.
  bool shaded = false;  ///< Occlusion and damage darken the vertex colours.
};

struct ExportedMesh {
  std::uint64_t triangles = 0;
  std::uint64_t bytes = 0;  ///< Of the main file.
};

// Both write the resident chunks of a grid, in metres, and hold only a small part of the mesh at a time.

/// Also writes NAME.mtl, with an entry for each look, and the textures in use as NAME-0.png and so on.
[[nodiscard]] Result<ExportedMesh> export_obj(const Grid& grid, const Catalog& catalog,
                                              const MeshExportOptions& options, const std::filesystem::path& path);
/// One file, with a node for each tile of 256³ voxels.
[[nodiscard]] Result<ExportedMesh> export_glb(const Grid& grid, const Catalog& catalog,
                                              const MeshExportOptions& options, const std::filesystem::path& path);

}  // namespace brickyard
