#include "formats/voxel/chunk.hpp"

#include <utility>

namespace brickyard {
namespace {

std::uint64_t signature(const Brick& brick) {
  std::uint64_t mixed = brick.looks().keys.at(brick.occupancy().first());
  for (const std::uint64_t word : brick.occupancy().words) mixed = (std::rotl(mixed, 23) ^ word) * 0x9e3779b97f4a7c15;
  return mixed;
}

}  // namespace

Totals& Totals::operator+=(const Totals& other) {
  voxels += other.voxels;
  bricks += other.bricks;
  chunks += other.chunks;
  veneers += other.veneers;
  anchors += other.anchors;
  bounds = bounds.united(other.bounds);
  return *this;
}

Chunk::Chunk() : pool_(1), users_(1) {}

std::optional<Voxel> Chunk::voxel(ChunkVoxel at) const {
  if (!solid(at)) return std::nullopt;
  const Brick& own = brick(at.slot);
  return Voxel{own.looks()[at.cell], own.planes()[at.cell], own.damage(at.cell),
               own.has_anchors() && own.anchors().test(at.cell)};
}

void Chunk::copy_occupancy(ChunkMask& into) const {
  for (int slot = 0; slot < chunk_bricks; ++slot) into[slot] = occupancy(slot);
}

Totals Chunk::totals(ChunkCoord at) const {
  if (empty()) return {};
  Totals totals{.chunks = 1, .veneers = veneers_.faces()};
  filled_.for_each([&](int slot) {
    const Brick& own = brick(slot);
    totals.bricks += 1;
    totals.voxels += own.occupancy().count();
    if (own.has_anchors()) totals.anchors += own.anchors().count();
    totals.bounds = totals.bounds.united(own.occupancy().bounds(regrid<3>(at) + offset_of(slot)));
  });
  return totals;
}

std::size_t Chunk::memory_bytes() const {
  std::size_t bytes = sizeof *this + pool_.capacity() * sizeof(Brick) + veneers_.heap_bytes() +
                      (users_.capacity() + spare_.capacity()) * sizeof(std::uint16_t);
  for (const Brick& own : pool_) bytes += own.heap_bytes();
  return bytes;
}

Brick& Chunk::own(int slot) {
  const std::uint16_t shared = slots_[slot];
  if (shared != 0 && users_[shared] == 1) return pool_[shared];
  if (spare_.empty()) {
    slots_[slot] = static_cast<std::uint16_t>(pool_.size());
    pool_.emplace_back();
    users_.push_back(0);
  } else {
    slots_[slot] = spare_.back();
    spare_.pop_back();
  }
  users_[slots_[slot]] = 1;
  filled_.set(slot);
  if (shared != 0) {
    --users_[shared];
    pool_[slots_[slot]] = pool_[shared];
  }
  return pool_[slots_[slot]];
}

void Chunk::release(int slot) {
  const std::uint16_t number = std::exchange(slots_[slot], std::uint16_t{0});
  filled_.reset(slot);
  if (number == 0 || --users_[number] > 0) return;
  pool_[number] = Brick();
  spare_.push_back(number);
}

void Chunk::put(int slot, Brick brick) {
  remove(slot, BrickMask::full());
  if (brick.occupancy().any()) own(slot) = std::move(brick);
}

void Chunk::fill(int slot, const BrickMask& cells, Look look) {
  if (cells.none()) return;
  veneers_.erase(slot, cells);
  own(slot).fill(cells, look);
}

void Chunk::set(ChunkVoxel at, const Voxel& voxel) {
  const BrickMask cell = BrickMask::only(at.cell);
  fill(at.slot, cell, voxel.look);
  Brick& brick = own(at.slot);
  brick.set_plane(cell, voxel.plane);
  brick.set_damage(at.cell, voxel.damage);
  if (voxel.anchor) brick.add_anchors(cell);
}

void Chunk::remove(int slot, const BrickMask& cells) {
  if ((occupancy(slot) & cells).none()) return;
  veneers_.erase(slot, cells);
  if ((occupancy(slot) - cells).none()) {
    release(slot);
  } else {
    own(slot).remove(cells);
  }
}

void Chunk::put_veneer(VeneerPatch patch) {
  patch.cells &= occupancy(patch.slot);
  veneers_.put(patch);
}

void Chunk::compact() {
  constexpr int table_bits = 10;
  std::array<std::uint16_t, 1 << table_bits> table{};  // Open addressing, to numbers in the new pool.
  std::vector<std::uint16_t> renumbered(pool_.size());
  std::vector<Brick> pool(1);
  for (std::size_t old = 1; old < pool_.size(); ++old) {
    if (users_[old] == 0) continue;
    std::size_t probe = signature(pool_[old]) >> (64 - table_bits);
    while (table[probe] != 0 && !pool[table[probe]].identical(pool_[old])) probe = (probe + 1) % table.size();
    if (table[probe] == 0) {
      table[probe] = static_cast<std::uint16_t>(pool.size());
      pool.push_back(std::move(pool_[old]));
    }
    renumbered[old] = table[probe];
  }
  pool.shrink_to_fit();
  pool_ = std::move(pool);
  users_ = std::vector<std::uint16_t>(pool_.size());
  spare_ = std::vector<std::uint16_t>();
  filled_.for_each([&](int slot) { ++users_[slots_[slot] = renumbered[slots_[slot]]]; });
  veneers_.shrink_to_fit();
}

}  // namespace brickyard
