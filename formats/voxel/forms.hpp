#pragma once

#include "formats/voxel/chunk.hpp"
#include "formats/voxel/material.hpp"

// A voxel whose material is a cube is *firm*. Fluids and billboards are *soft*: they carry nothing and stop nothing.

namespace brickyard {

[[nodiscard]] bool has_soft_materials(const MaterialTable& materials);

[[nodiscard]] BrickMask cells_of_form(const Brick& brick, const MaterialTable& materials, Form form);
[[nodiscard]] inline BrickMask firm_cells(const Brick& brick, const MaterialTable& materials) {
  return cells_of_form(brick, materials, Form::cube);
}
void copy_form(const Chunk& chunk, const MaterialTable& materials, Form form, ChunkMask& into);
[[nodiscard]] std::uint64_t soft_voxels(const Chunk& chunk, const MaterialTable& materials);

}  // namespace brickyard
