#include "runtime/mesh/paint.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/mesh/transpose.hpp"

namespace brickyard {

void BrickPaints::read(const Chunk& chunk, int slot) {
  brick_ = &chunk.brick(slot);
  const CellKeys& looks = brick_->looks().keys;
  std::array<BrickMask, 8> masks;
  const std::span<const std::uint64_t> bits = looks.index_masks();
  const bool too_wide = bits.size_bytes() > sizeof masks;
  special_ = too_wide || brick_->damaged().any() ? FaceSet::all() : FaceSet();
  veneers_ = chunk.veneers().patches(slot);
  for (const VeneerPatch& patch : veneers_) special_.insert(patch.face);

  palette_ = looks.possible().data();
  index_mask_ = looks.uniform() ? 0 : brick_voxels - 1;
  indices_[0] = 0;
  if (looks.uniform() || too_wide) return;
  std::memcpy(static_cast<void*>(masks.data()), bits.data(), bits.size_bytes());
  exchange_with_x(masks);
  indices_ = std::bit_cast<decltype(indices_)>(masks);
}

Paint BrickPaints::of_special(int cell, Face face) const {
  for (const VeneerPatch& patch : veneers_) {
    if (patch.face == face && patch.cells.test(cell)) return Paint::of(patch.look.key(), brick_->damage(cell));
  }
  return Paint::of(brick_->looks().keys.at(cell), brick_->damage(cell));
}

Paint BrickPaints::of_cell(glm::ivec3 first, int level, Face face, const BrickMask& drawn) const {
  if (const std::optional<Paint> paint = only(face)) return *paint;
  const int size = 1 << level, axis = axis_of(face);
  for (int depth = 0;; ++depth) {
    glm::ivec3 low = first, high = first + size;
    low[axis] += is_positive(face) ? size - 1 - depth : depth;
    high[axis] = low[axis] + 1;
    const std::uint64_t block = bit_range(low.x, high.x) * BrickMask::first_column & bit_range(low.y * 8, high.y * 8);
    for (int z = low.z; z < high.z; ++z) {
      if (const std::uint64_t voxels = drawn.words[z] & block; voxels != 0) {
        return Paint::of(of_voxel(offset_of(z * 64 + std::countr_zero(voxels)), face).look().key());
      }
    }
  }
}

SectionPaints::SectionPaints(const MaterialTable& materials) {
  for (std::size_t index = 0; index < textures_.size(); ++index) {
    const auto facing = static_cast<Facing>(index);
    for (const Material& material : materials.all()) {
      const auto& [top, side, bottom] = material.textures;
      const std::optional<TextureId> texture = facing == Facing::pos_y ? top : facing == Facing::neg_y ? bottom : side;
      textures_[index].push_back(texture ? static_cast<std::uint16_t>(*texture) : Quad::untextured);
    }
  }
}

void SectionPaints::read(const Chunk& chunk, const MeshSection& section) {
  level_ = section.level;
  bool is_first = true;
  (chunk.filled() & slots_in(section.voxels(), chunk_of(section.origin))).for_each([&](int slot) {
    BrickPaints& brick = bricks_[slot - slot_of(section.origin)];
    brick.read(chunk, slot);
    for (const Face face : all_faces) {
      std::optional<Paint>& only = only_[index_of(face)];
      only = is_first || only == brick.only(face) ? brick.only(face) : std::nullopt;
    }
    is_first = false;
  });
}

void SectionPaints::set_drawn(std::span<const BrickCells> bricks) {
  if (level_ == 0) return;
  for (const BrickCells& brick : bricks) {
    if (brick.inside) drawn_[index_of(brick.at)] = {};
  }
  for (const BrickCells& brick : bricks) {
    if (brick.inside) drawn_[index_of(brick.at)] |= brick.cells;
  }
}

}  // namespace brickyard
