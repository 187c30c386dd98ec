#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bake/import/mesh.hpp"
#include "bake/import/provenance.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

struct ImportedMesh {
  Mesh mesh;
  /// A message for each texture or material library that is lost or unreadable, with the places tried.
  std::vector<std::string> missing_textures;
  /// The mesh file, and then every other file that the result depends on, each once.
  std::vector<std::filesystem::path> files_read;
  /// A message for each kind of shape that the file has and the mesh lacks.
  std::vector<std::string> unread_geometry;
  Provenance provenance;
};

/// Reads a glTF, GLB, OBJ, FBX, DAE, 3DS, STL, PLY, IFC or 3MF file, as docs/assets.md describes. The mesh has at
/// least one triangle. Several threads may import at once. A library that crashes or hangs on the file gives an error.
[[nodiscard]] Result<ImportedMesh> import_mesh(const std::filesystem::path& path);

/// Whether the extension, in any letter case, is one that `import_mesh` reads.
[[nodiscard]] bool is_mesh_file(const std::filesystem::path& path);

}  // namespace brickyard
