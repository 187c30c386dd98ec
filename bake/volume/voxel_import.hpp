#pragma once

#include <filesystem>
#include <memory>
#include <variant>

#include "bake/import/mesh.hpp"
#include "bake/volume/voxel_model.hpp"
#include "formats/io/result.hpp"

namespace brickyard {

/// A .vox file's palette entry, or a value of a .vdb file's material grid.
struct VoxelSlot {
  int number = 0;
  std::string material;  ///< The physical one that the file names, if any.
  std::optional<Optics> optics;

  [[nodiscard]] bool is_glass() const { return optics && optics->opacity < 1; }
};

/// Cells with Y up.
struct VoxelFile {
  std::shared_ptr<const VoxelModel> model;  ///< It has cells.
  std::vector<VoxelSlot> slots;             ///< Those in use.
  std::optional<glm::dmat4> to_metres;      ///< Without it, a cell is one of the level's voxels.

  [[nodiscard]] glm::dmat4 transform(double voxel_size) const {
    return to_metres.value_or(glm::dmat4(glm::dmat3(voxel_size)));
  }
};

/// A level set is a smooth surface, and so becomes a mesh.
using VoxelImport = std::variant<VoxelFile, Mesh>;

/// Whether the extension, in any letter case, is .vox or .vdb.
[[nodiscard]] bool is_voxel_file(const std::filesystem::path& path);

/// Reads such a file, as docs/voxel-files.md describes. Several threads may import at once.
[[nodiscard]] Result<VoxelImport> import_voxels(const std::filesystem::path& path);

// These two do not name the file in their errors.
[[nodiscard]] Result<VoxelImport> import_vox(ByteView content);
[[nodiscard]] Result<VoxelImport> import_vdb(ByteView content);

}  // namespace brickyard
