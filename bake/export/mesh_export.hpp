#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "formats/io/result.hpp"
#include "formats/package/catalog.hpp"
#include "runtime/mesh/mesher.hpp"
#include "runtime/world/ledger.hpp"

namespace brickyard {

struct MeshExportOptions {
  MeshMethod method = MeshMethod::greedy;
  int level = 0;                              ///< Of detail.
  bool shaded = false;                        ///< Occlusion and damage darken the vertex colours.
  std::vector<std::filesystem::path> inputs;  ///< No side file is written over one of these.

  /// Refuses a file that is one of them, by whichever name.
  [[nodiscard]] Result<> check_output(const std::filesystem::path& path) const {
    for (const std::filesystem::path& input : inputs) {
      if (std::error_code ignored; std::filesystem::equivalent(input, path, ignored))
        return bad_input(path.string() + ": this is one of the export's own inputs; give the output another name");
    }
    return {};
  }
};

struct ExportedMesh {
  std::uint64_t triangles = 0;
  std::uint64_t bytes = 0;  ///< Of the main file.
  std::vector<std::filesystem::path> side_files;
};

// Both write a world in metres, and hold only a small part of its voxels and of the mesh at a time.

/// Also writes NAME.mtl, with an entry for each look, and the textures in use as NAME-0.png and so on.
[[nodiscard]] Result<ExportedMesh> export_obj(const Ledger& ledger, const Catalog& catalog,
                                              const MeshExportOptions& options, const std::filesystem::path& path);
/// One file, with a node for each tile of 256³ voxels, each light and each marker.
[[nodiscard]] Result<ExportedMesh> export_glb(const Ledger& ledger, const Catalog& catalog,
                                              const MeshExportOptions& options, const std::filesystem::path& path);

}  // namespace brickyard
