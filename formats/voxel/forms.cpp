#include "formats/voxel/forms.hpp"

#include <algorithm>

namespace brickyard {

bool has_soft_materials(const MaterialTable& materials) {
  return std::ranges::any_of(materials.all(), [](const Material& material) { return material.form != Form::cube; });
}

BrickMask cells_of_form(const Brick& brick, const MaterialTable& materials, Form form) {
  if (brick.occupancy().none()) return {};
  const CellKeys& keys = brick.looks().keys;
  const auto has_form = [&](std::uint64_t key) { return materials[from_key<Look>(key).material].form == form; };
  const auto matching = std::ranges::count_if(keys.possible(), has_form);
  if (matching == std::ssize(keys.possible())) return brick.occupancy();
  BrickMask found;
  if (matching == 0) return found;
  keys.for_each(brick.occupancy(), [&](std::uint64_t key, const BrickMask& cells) {
    if (has_form(key)) found |= cells;
  });
  return found;
}

void copy_form(const Chunk& chunk, const MaterialTable& materials, Form form, ChunkMask& into) {
  for (int slot = 0; slot < chunk_bricks; ++slot) into[slot] = cells_of_form(chunk.brick(slot), materials, form);
}

std::uint64_t soft_voxels(const Chunk& chunk, const MaterialTable& materials) {
  std::uint64_t count = 0;
  chunk.filled().for_each(
      [&](int slot) { count += (chunk.occupancy(slot) - firm_cells(chunk.brick(slot), materials)).count(); });
  return count;
}

}  // namespace brickyard
