#pragma once

#include <functional>

#include "formats/io/sink.hpp"
#include "formats/vox/vox_scene.hpp"

namespace brickyard {

/// A model that is used once, and is not turned.
struct VoxTile {
  VoxelBox box;  ///< In the scene; no more than `vox_model_edge` on a side.
  std::uint64_t cells = 0;
};

[[nodiscard]] std::uint64_t vox_file_bytes(std::span<const VoxTile> tiles, const VoxPalette& palette);

/// Asks for the cells of one tile at a time, from its box's corner. The file is to be less than 2 GiB.
[[nodiscard]] Result<> write_vox(std::span<const VoxTile> tiles, const VoxPalette& palette,
                                 const std::function<std::vector<VoxCell>(const VoxTile&)>& cells_of, Sink& sink);

}  // namespace brickyard
