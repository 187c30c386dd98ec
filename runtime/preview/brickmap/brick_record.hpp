#pragma once

#include <vector>

#include "formats/voxel/chunk.hpp"
#include "formats/voxel/material.hpp"

namespace brickyard::preview {

using Words = std::vector<std::uint32_t>;

/// The word of a filled cell whose voxels lie within `box`, in eighths of the cell.
[[nodiscard]] std::uint32_t cell_word(const VoxelBox& box);
/// The word of a brick that has voxels.
[[nodiscard]] std::uint32_t brick_word(const Brick& brick, const MaterialTable& materials);

/// Appends the record of a filled slot, as shaders/layout.glsl describes it. It has an even number of words.
void append_brick_record(const Chunk& chunk, int slot, const MaterialTable& materials, Words& words);

}  // namespace brickyard::preview
