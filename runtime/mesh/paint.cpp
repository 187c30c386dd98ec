#include "runtime/mesh/paint.hpp"

namespace brickyard {

BrickPaints::BrickPaints(const Chunk& chunk, int slot)
    : brick_(&chunk.brick(slot)), plain_(Paint::of(brick_->looks().keys.possible().front(), 0)) {
  if (!brick_->looks().keys.uniform() || brick_->damaged().any()) varied_ = FaceSet::all();
  if (!chunk.veneers().patches().empty()) veneers_ = chunk.veneers().patches(slot);
  for (const VeneerPatch& patch : veneers_) varied_.insert(patch.face);
}

Paint BrickPaints::of_cell(int first, int level, Face face, const BrickMask& drawn) const {
  const VoxelCoord corner = VoxelCoord::of(offset_of(first));
  const BrickMask within = drawn & BrickMask::of({corner, corner + glm::ivec3(1 << level)}, {});
  VoxelBox outermost = within.bounds({});
  const int axis = axis_of(face);
  if (is_positive(face)) {
    outermost.min[axis] = outermost.max[axis] - 1;
  } else {
    outermost.max[axis] = outermost.min[axis] + 1;
  }
  return Paint::of(of_voxel((within & BrickMask::of(outermost, {})).first(), face).look().key(), 0);
}

}  // namespace brickyard
