#include "runtime/preview/brickmap/air_boxes.hpp"

namespace brickyard::preview {
namespace {

/// Grows a box of air a layer at a time on each side in turn, so that it stays near a cube while it can.
VoxelBox grow_air(const BrickMask& filled, int edge, VoxelBox box) {
  constexpr std::array order = {Face::pos_x, Face::pos_z, Face::neg_x, Face::neg_z, Face::pos_y, Face::neg_y};
  FaceSet stopped;
  while (stopped != FaceSet::all()) {
    for (const Face face : order) {
      if (stopped.contains(face)) continue;
      VoxelBox larger = box;
      const int side = is_positive(face) ? ++larger.max[axis_of(face)] : --larger.min[axis_of(face)];
      if (side < 0 || side > edge || (BrickMask::of(larger, {}) & filled).any()) {
        stopped.insert(face);
      } else {
        box = larger;
      }
    }
  }
  return box;
}

}  // namespace

void write_air_boxes(const BrickMask& filled, int edge, std::span<std::uint32_t> words) {
  std::array<std::uint16_t, brick_voxels> volumes{};  // Of the box that each cell has.
  BrickMask open = BrickMask::of({{}, {edge, edge, edge}}, {}) - filled;
  while (open.any()) {
    const VoxelCoord seed = VoxelCoord::of(offset_of(open.first()));
    const VoxelBox box = grow_air(filled, edge, {seed, seed + glm::ivec3(1)});
    const auto volume = static_cast<std::uint16_t>(box.size().x * box.size().y * box.size().z);
    box.for_each([&](VoxelCoord at) {
      if (volumes[cell_of(at)] >= volume) return;
      volumes[cell_of(at)] = volume;
      words[at.x + edge * (at.y + edge * at.z)] = pack_sides(box.max - at - 1, at - box.min);
    });
    open -= BrickMask::of(box, {});
  }
}

}  // namespace brickyard::preview
