#include "runtime/debris/voxel_array.hpp"

#include <algorithm>

namespace brickyard {
namespace {

constexpr std::size_t kinds_limit = 256;

}  // namespace

std::uint16_t VoxelArray::cell_at(VoxelCoord at) const {
  const glm::ivec3 size = bounds_.size(), offset = at - bounds_.min;
  return static_cast<std::uint16_t>(offset.x + size.x * (offset.y + size.y * offset.z));
}

std::uint8_t VoxelArray::kind_of(const Kind& kind) {
  const auto index = std::ranges::find(kinds_, kind) - kinds_.begin();
  if (index == std::ssize(kinds_) && kinds_.size() <= kinds_limit) kinds_.push_back(kind);
  return static_cast<std::uint8_t>(index);
}

std::optional<VoxelArray> VoxelArray::of(const Grid& grid) {
  const glm::ivec3 size = grid.bounds().size();
  if (grid.bounds().empty() || static_cast<double>(size.x) * size.y * size.z > cells_limit) return std::nullopt;
  VoxelArray array;
  array.bounds_ = grid.bounds();
  array.blocks_.resize(array.block_of(size - 1) + 1);
  array.cells_.resize(array.cell_at(grid.bounds().max - glm::ivec3(1)) + 1);
  for (const ChunkCoord at : grid.resident()) {
    const Chunk& chunk = *grid.find(at).chunk;
    chunk.filled().for_each([&](int slot) {
      const Brick& brick = chunk.brick(slot);
      brick.occupancy().for_each([&](int cell) {
        const VoxelCoord own = ChunkVoxel::of(slot, cell).in(at);
        array.blocks_[array.block_of(own - array.bounds_.min)] |= bit_of(own - array.bounds_.min);
        array.cells_[array.cell_at(own)] = {array.kind_of({brick.looks()[cell], brick.planes()[cell]}),
                                            brick.damage(cell)};
      });
    });
    for (const VeneerPatch& patch : chunk.veneers().patches()) {
      const std::uint8_t kind = array.kind_of({patch.look});
      patch.cells.for_each([&](int cell) {
        array.veneers_.push_back({array.cell_at(ChunkVoxel::of(patch.slot, cell).in(at)), patch.face, kind});
      });
    }
  }
  if (array.kinds_.size() > kinds_limit) return std::nullopt;
  std::ranges::sort(array.veneers_, {}, &Veneer::cell);
  array.kinds_.shrink_to_fit();
  array.veneers_.shrink_to_fit();
  return array;
}

std::optional<Voxel> VoxelArray::voxel(VoxelCoord at) const {
  if (!solid(at)) return std::nullopt;
  const Cell cell = cells_[cell_at(at)];
  return Voxel{kinds_[cell.kind].look, kinds_[cell.kind].plane, cell.damage};
}

std::optional<Look> VoxelArray::veneer(VoxelCoord at, Face face) const {
  for (const Veneer& veneer : std::ranges::equal_range(veneers_, cell_at(at), {}, &Veneer::cell)) {
    if (veneer.face == face) return kinds_[veneer.kind].look;
  }
  return std::nullopt;
}

Grid VoxelArray::grid() const {
  Grid grid;
  grid.include(bounds_);
  std::vector<BrickMask> by_kind(kinds_.size());
  bricks_in(bounds_).for_each([&](BrickCoord at) {
    BrickDamage damage{};
    voxels_of(at).intersection(bounds_).for_each([&](VoxelCoord own) {
      if (!solid(own)) return;
      const Cell cell = cells_[cell_at(own)];
      by_kind[cell.kind].set(cell_of(own));
      damage[cell_of(own)] = cell.damage;
    });
    Brick brick;
    for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
      if (by_kind[kind].none()) continue;
      brick.fill(by_kind[kind], kinds_[kind].look);
      brick.set_plane(std::exchange(by_kind[kind], {}), kinds_[kind].plane);
    }
    cells_of_at_least(damage, 1).for_each([&](int cell) { brick.set_damage(cell, damage[cell]); });
    if (brick.occupancy().any()) grid.edit(chunk_of(at)).put(slot_of(at), std::move(brick));
  });
  const glm::ivec3 size = bounds_.size();
  for (const auto& [cell, face, kind] : veneers_) {
    const VoxelCoord at = bounds_.min + glm::ivec3(cell % size.x, cell / size.x % size.y, cell / size.x / size.y);
    const ChunkVoxel place = ChunkVoxel::of(at);
    grid.edit(chunk_of(at)).put_veneer({place.slot, face, kinds_[kind].look, BrickMask::only(place.cell)});
  }
  return grid;
}

std::size_t VoxelArray::heap_bytes() const {
  return blocks_.capacity() * sizeof blocks_[0] + cells_.capacity() * sizeof(Cell) + kinds_.capacity() * sizeof(Kind) +
         veneers_.capacity() * sizeof(Veneer);
}

}  // namespace brickyard
