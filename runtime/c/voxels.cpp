#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"
#include "runtime/debris/boxes.hpp"
#include "runtime/world/metres.hpp"

namespace brickyard::c {
namespace {

void require_known(const Grid& grid, ChunkCoord at) {
  if (grid.find(at).presence == Presence::not_resident) refuse(BY_NOT_RESIDENT, describe(at) + " is not resident");
}

/// One section of the world or of a piece, for as long as a call reads it.
class HeldSection {
 public:
  HeldSection(by_world world, std::uint64_t debris, by_cell section) : own_(world), at_(from_c<5>(section, "section")) {
    if (debris != BY_NO_DEBRIS) piece_ = own_->piece(debris).debris->grid();
    require_known(grid(), chunk_of(at_));
  }

  /// Calls `visit(at, chunk)` for each of its bricks that holds voxels.
  void for_each_brick(const auto& visit) const {
    const Chunk* chunk = grid().find(chunk_of(at_)).chunk;
    bricks_in(voxels_of(at_)).for_each([&](BrickCoord at) {
      if (chunk && chunk->filled().test(slot_of(at))) visit(at, *chunk);
    });
  }
  [[nodiscard]] std::vector<VoxelBox> boxes() const {
    return merged_boxes(grid(), own_->world.catalog().materials, at_).value();
  }
  [[nodiscard]] double voxel_size() const { return own_->voxel_size(); }

 private:
  [[nodiscard]] const Grid& grid() const { return piece_ ? *piece_ : own_->world.grid(); }

  Held<const WorldObject> own_;
  SectionCoord at_;
  std::optional<Grid> piece_;
};

by_voxel solid_voxel(Look look, Damage damage, bool anchor) {
  return {to_c(look.material), to_c(look.color), damage, true, anchor};
}

void copy_brick(BrickCoord at, const Brick& brick, by_brick& into) {
  into = {.at = to_c(at)};
  std::ranges::copy(brick.occupancy().words, into.cells);
  const BrickMask anchors = brick.anchors();
  brick.looks().for_each(brick.occupancy(), [&](Look look, const BrickMask& cells) {
    cells.for_each([&](int cell) { into.voxels[cell] = solid_voxel(look, brick.damage(cell), anchors.test(cell)); });
  });
}

}  // namespace

extern "C" {

BY_API by_status by_world_get_voxel(by_world world, uint64_t debris, by_vec3 position, by_voxel* voxel) {
  return guarded([&] {
    const Held<const WorldObject> own(world);
    const VoxelCoord at = regrid<0>(value_of(Metres(own->voxel_size()).point(from_c(position, "position"))));
    if (debris == BY_NO_DEBRIS) require_known(own->world.grid(), chunk_of(at));
    const std::optional<Voxel> found =
        debris == BY_NO_DEBRIS ? own->world.grid().voxel(at) : own->piece(debris).debris->voxel(at);
    needed(voxel, "voxel") = found ? solid_voxel(found->look, found->damage, found->anchor) : by_voxel{};
  });
}

BY_API by_status by_world_list_bricks(by_world world, uint64_t debris, by_cell section, by_brick* bricks,
                                      uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    const HeldSection held(world, debris, section);
    Listing list(bricks, capacity, count, "bricks");
    held.for_each_brick([&](BrickCoord at, const Chunk& chunk) {
      if (by_brick* brick = list.next()) copy_brick(at, chunk.brick(slot_of(at)), *brick);
    });
  });
}

BY_API by_status by_world_list_veneers(by_world world, uint64_t debris, by_cell section, by_veneer* veneers,
                                       uint32_t capacity, uint32_t* count) {
  return guarded([&] {
    const HeldSection held(world, debris, section);
    Listing list(veneers, capacity, count, "veneers");
    held.for_each_brick([&](BrickCoord at, const Chunk& chunk) {
      for (const VeneerPatch& patch : chunk.veneers().patches(slot_of(at))) {
        by_veneer veneer{to_c(at), to_c(patch.look.material), to_c(patch.look.color),
                         static_cast<std::uint8_t>(patch.face)};
        std::ranges::copy(patch.cells.words, veneer.cells);
        list.add(veneer);
      }
    });
  });
}

BY_API by_status by_world_list_boxes(by_world world, uint64_t debris, by_cell section, by_box* boxes, uint32_t capacity,
                                     uint32_t* count) {
  return guarded([&] {
    const HeldSection held(world, debris, section);
    const std::vector<VoxelBox> merged = held.boxes();
    Listing list(boxes, capacity, count, "boxes");
    for (const VoxelBox& box : merged) list.add(to_c(box, held.voxel_size()));
  });
}

}  // extern "C"
}  // namespace brickyard::c
