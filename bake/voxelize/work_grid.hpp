#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "formats/voxel/chunk_mask.hpp"

namespace brickyard {

/// A chunk is baked with this many of its neighbours' voxels on every side: five for crack planes, and three more
/// so that thin parts come out alike in both chunks.
inline constexpr int work_margin = 8;
inline constexpr int work_edge = chunk_edge + 2 * work_margin;
/// Where the chunk itself starts and ends on each axis.
inline constexpr int first_own = work_margin, end_own = work_margin + chunk_edge;

/// A voxel of a chunk and its margin: 0 to 79 on each axis.
using WorkCoord = VoxelCoord;
using WorkBox = VoxelBox;

inline constexpr WorkBox whole_work_box{{0, 0, 0}, {work_edge, work_edge, work_edge}};
inline constexpr WorkBox own_work_box{{work_margin, work_margin, work_margin},
                                      {work_edge - work_margin, work_edge - work_margin, work_edge - work_margin}};

/// The voxel at which a chunk's margin starts.
inline VoxelCoord work_origin(ChunkCoord chunk) { return first_voxel(chunk) - glm::ivec3(work_margin); }

/// The voxels along x.
using WorkRow = __uint128_t;

/// The bits from `first` up to, but not including, `end`, which is not less.
inline WorkRow work_row(int first, int end) {
  static constexpr auto below = [] {
    std::array<WorkRow, work_edge + 1> table{};
    for (int bits = 0; bits <= work_edge; ++bits) table[bits] = (WorkRow{1} << bits) - 1;
    return table;
  }();
  return below[end] ^ below[first];
}

/// The part of a row that lies in the chunk itself.
constexpr std::uint64_t own_bits(WorkRow row) { return static_cast<std::uint64_t>(row >> work_margin); }

/// Bit i is the lowest of byte i.
constexpr std::uint64_t low_bits_of_bytes(std::uint64_t bytes) {
  return (bytes & BrickMask::first_column) * 0x0102040810204080 >> 56;
}

template <class Visit>
void for_each_work_bit(WorkRow row, Visit&& visit) {
  for_each_bit(static_cast<std::uint64_t>(row), visit);
  for_each_bit(static_cast<std::uint64_t>(row >> 64), [&](int bit) { visit(64 + bit); });
}

/// A bit for each voxel of a chunk and its margin. An object works on the rows of its own region and leaves the
/// others as they are, so a small one costs little.
class WorkGrid {
 public:
  using Layer = std::array<WorkRow, work_edge>;

  [[nodiscard]] Layer& operator[](int y) { return layers_[y]; }
  [[nodiscard]] const Layer& operator[](int y) const { return layers_[y]; }
  /// The byte of its row that holds a voxel.
  [[nodiscard]] std::uint8_t byte_of(WorkCoord at) const {
    return reinterpret_cast<const std::uint8_t*>(&layers_[at.y][at.z])[at.x >> 3];
  }
  [[nodiscard]] bool test(WorkCoord at) const { return (byte_of(at) >> (at.x & 7) & 1) != 0; }
  /// The bits of this voxel and of at least seven more along x.
  [[nodiscard]] unsigned eight_from(WorkCoord at) const {
    std::uint16_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const std::uint8_t*>(&layers_[at.y][at.z]) + (at.x >> 3), sizeof bits);
    return bits >> (at.x & 7);
  }
  void set(WorkCoord at) {
    reinterpret_cast<std::uint8_t*>(&layers_[at.y][at.z])[at.x >> 3] |= static_cast<std::uint8_t>(1 << (at.x & 7));
  }
  /// Sets those of this voxel and the next three along x that are among `bits`.
  void set_four_from(WorkCoord at, std::uint64_t bits) {
    // A word starts at a multiple of 32 voxels, so calls near each other mostly load just what was stored.
    std::uint8_t* bytes = reinterpret_cast<std::uint8_t*>(&layers_[at.y][at.z]) + sizeof(std::uint32_t) * (at.x >> 5);
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    word |= bits << (at.x & 31);
    std::memcpy(bytes, &word, sizeof word);
  }

  /// Sets each row of `region` to `combine(own row, other's row)`.
  template <class Combine>
  void merge(const WorkGrid& other, const WorkBox& region, Combine combine) {
    for (int y = region.min.y; y < region.max.y; ++y) {
      for (int z = region.min.z; z < region.max.z; ++z) layers_[y][z] = combine(layers_[y][z], other[y][z]);
    }
  }
  void subtract(const WorkGrid& other, const WorkBox& region) {
    merge(other, region, [](WorkRow own, WorkRow taken) { return own & ~taken; });
  }
  void fill(const WorkBox& region, WorkRow row) {
    for (int y = region.min.y; y < region.max.y; ++y) {
      std::fill(&layers_[y][region.min.z], layers_[y].data() + region.max.z, row);
    }
  }
  /// The chunk's own voxels, where rows outside `region` count as empty.
  void copy_own(const WorkBox& region, ChunkRows& rows) const {
    const WorkBox own = region.intersection(own_work_box);
    if (own != own_work_box) rows = {};
    for (int y = own.min.y; y < own.max.y; ++y) {
      for (int z = own.min.z; z < own.max.z; ++z)
        rows[row_of(y - work_margin, z - work_margin)] = own_bits(layers_[y][z]);
    }
  }
  /// One of the chunk's own bricks, likewise.
  [[nodiscard]] BrickMask own_brick(const WorkBox& region, BrickCoord brick) const {
    const WorkCoord first = first_voxel(brick) + glm::ivec3(work_margin);
    const BrickMask cells = BrickMask::generate([&](int z) {
      std::uint64_t word = 0;
      for (int y = 0; y < brick_edge; ++y) word |= std::uint64_t{byte_of(first + glm::ivec3(0, y, z))} << 8 * y;
      return word;
    });
    return cells & BrickMask::of(region.moved(glm::ivec3(-work_margin)), brick);
  }

 private:
  std::array<Layer, work_edge> layers_{};
};

}  // namespace brickyard
