#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include <glm/glm.hpp>

namespace brickyard {

inline constexpr int brick_edge = 8;
inline constexpr int chunk_edge = 64;
inline constexpr int brick_voxels = 512;
inline constexpr int chunk_bricks = 512;
inline constexpr int chunk_voxels = brick_voxels * chunk_bricks;
/// Voxel coordinates lie in [-coordinate_limit, coordinate_limit).
inline constexpr int coordinate_limit = 1 << 23;

/// A cell of the grid whose cells are 2^Shift voxels wide. Ordered by z, then y, then x.
template <int Shift>
struct Coord {
  std::int32_t x = 0, y = 0, z = 0;

  [[nodiscard]] static constexpr Coord of(glm::ivec3 v) { return {v.x, v.y, v.z}; }
  [[nodiscard]] constexpr glm::ivec3 vec() const { return {x, y, z}; }
  constexpr std::int32_t& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr std::int32_t operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }

  friend constexpr Coord operator+(Coord a, glm::ivec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Coord operator-(Coord a, glm::ivec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr glm::ivec3 operator-(Coord a, Coord b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr bool operator==(Coord, Coord) = default;
  friend constexpr std::strong_ordering operator<=>(Coord a, Coord b) {
    return a.z != b.z ? a.z <=> b.z : a.y != b.y ? a.y <=> b.y : a.x <=> b.x;
  }
};

using VoxelCoord = Coord<0>;
using BrickCoord = Coord<3>;
using ChunkCoord = Coord<6>;
/// 16³ chunks: the unit in which a package's index loads.
using RegionCoord = Coord<10>;

/// The coarser cell that holds `at`, or the lowest of the finer cells within it.
template <int To, int From>
constexpr Coord<To> regrid(Coord<From> at) {
  if constexpr (To >= From) {
    return {at.x >> (To - From), at.y >> (To - From), at.z >> (To - From)};
  } else {
    return {at.x << (From - To), at.y << (From - To), at.z << (From - To)};
  }
}
constexpr VoxelCoord first_voxel(auto at) { return regrid<0>(at); }
constexpr BrickCoord brick_of(VoxelCoord at) { return regrid<3>(at); }
constexpr ChunkCoord chunk_of(auto at) { return regrid<6>(at); }
constexpr RegionCoord region_of(ChunkCoord at) { return regrid<10>(at); }

/// A voxel within its brick is a `cell`, and a brick within its chunk a `slot`. Both are x + 8y + 64z.
constexpr int index_of(glm::ivec3 at) { return (at.x & 7) | (at.y & 7) << 3 | (at.z & 7) << 6; }
constexpr glm::ivec3 offset_of(int index) { return {index & 7, index >> 3 & 7, index >> 6}; }
constexpr int cell_of(VoxelCoord at) { return index_of(at.vec()); }
constexpr int slot_of(BrickCoord at) { return index_of(at.vec()); }
constexpr int slot_of(VoxelCoord at) { return slot_of(brick_of(at)); }

/// A chunk within its region is a `place`: x + 16y + 256z.
inline constexpr int region_places = 4096;
constexpr int place_in_region(ChunkCoord at) { return (at.x & 15) | (at.y & 15) << 4 | (at.z & 15) << 8; }
constexpr ChunkCoord chunk_in_region(RegionCoord region, int place) {
  return chunk_of(region) + glm::ivec3(place & 15, place >> 4 & 15, place >> 8);
}

/// A voxel within its chunk.
struct ChunkVoxel {
  std::uint16_t slot = 0, cell = 0;

  [[nodiscard]] static constexpr ChunkVoxel of(int slot, int cell) {
    return {static_cast<std::uint16_t>(slot), static_cast<std::uint16_t>(cell)};
  }
  [[nodiscard]] static constexpr ChunkVoxel of(VoxelCoord at) { return of(slot_of(at), cell_of(at)); }
  /// From the chunk's first voxel: 0 to 63 on each axis.
  [[nodiscard]] constexpr glm::ivec3 offset() const {
    const glm::ivec3 brick = offset_of(slot), voxel = offset_of(cell);
    return {brick.x * brick_edge + voxel.x, brick.y * brick_edge + voxel.y, brick.z * brick_edge + voxel.z};
  }
  [[nodiscard]] constexpr VoxelCoord in(ChunkCoord chunk) const { return first_voxel(chunk) + offset(); }
  friend constexpr auto operator<=>(ChunkVoxel, ChunkVoxel) = default;
};

/// The cells from `min` up to, but not including, `max`.
template <class Cell>
struct Box {
  Cell min, max;

  [[nodiscard]] constexpr bool empty() const { return min.x >= max.x || min.y >= max.y || min.z >= max.z; }
  [[nodiscard]] constexpr glm::ivec3 size() const { return max - min; }
  [[nodiscard]] constexpr bool contains(Cell at) const {
    return at.x >= min.x && at.y >= min.y && at.z >= min.z && at.x < max.x && at.y < max.y && at.z < max.z;
  }
  [[nodiscard]] Box grown(int by) const { return {min - glm::ivec3(by), max + glm::ivec3(by)}; }
  [[nodiscard]] Box moved(glm::ivec3 by) const { return {min + by, max + by}; }
  [[nodiscard]] constexpr Box intersection(const Box& other) const {
    return {{std::max(min.x, other.min.x), std::max(min.y, other.min.y), std::max(min.z, other.min.z)},
            {std::min(max.x, other.max.x), std::min(max.y, other.max.y), std::min(max.z, other.max.z)}};
  }
  /// The least box that holds both.
  [[nodiscard]] constexpr Box united(const Box& other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y), std::min(min.z, other.min.z)},
            {std::max(max.x, other.max.x), std::max(max.y, other.max.y), std::max(max.z, other.max.z)}};
  }
  /// Visits the cells in their order.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (int z = min.z; z < max.z; ++z) {
      for (int y = min.y; y < max.y; ++y) {
        for (int x = min.x; x < max.x; ++x) visit(Cell{x, y, z});
      }
    }
  }
  friend constexpr bool operator==(const Box&, const Box&) = default;
};

using VoxelBox = Box<VoxelCoord>;
using BrickBox = Box<BrickCoord>;
using ChunkBox = Box<ChunkCoord>;

/// The voxels of a cell of any grid.
template <int Shift>
VoxelBox voxels_of(Coord<Shift> at) {
  return {first_voxel(at), first_voxel(at + glm::ivec3(1))};
}
/// Zero inside it.
inline double distance_to(const VoxelBox& box, glm::dvec3 from) {
  return glm::distance(from, glm::clamp(from, glm::dvec3(box.min.vec()), glm::dvec3(box.max.vec())));
}
/// The cells of a coarser grid that a box reaches into.
template <int To, int From>
Box<Coord<To>> cover(const Box<Coord<From>>& box) {
  if (box.empty()) return {};
  return {regrid<To>(box.min), regrid<To>(box.max - glm::ivec3(1)) + glm::ivec3(1)};
}
inline BrickBox bricks_in(const VoxelBox& box) { return cover<3>(box); }
inline ChunkBox chunks_in(const VoxelBox& box) { return cover<6>(box); }

enum class Face : std::uint8_t { pos_x, neg_x, pos_y, neg_y, pos_z, neg_z };

inline constexpr std::array<Face, 6> all_faces = {Face::pos_x, Face::neg_x, Face::pos_y,
                                                  Face::neg_y, Face::pos_z, Face::neg_z};
inline constexpr std::array<std::string_view, 6> face_names = {"+x", "-x", "+y", "-y", "+z", "-z"};

constexpr int index_of(Face face) { return static_cast<int>(face); }
constexpr int axis_of(Face face) { return index_of(face) >> 1; }
constexpr bool is_positive(Face face) { return (index_of(face) & 1) == 0; }
constexpr Face face_of(int axis, bool positive) { return static_cast<Face>(axis * 2 + (positive ? 0 : 1)); }
constexpr Face opposite(Face face) { return static_cast<Face>(index_of(face) ^ 1); }
constexpr std::string_view name_of(Face face) { return face_names[index_of(face)]; }
constexpr glm::ivec3 normal_of(Face face) {
  const int axis = axis_of(face), sign = is_positive(face) ? 1 : -1;
  return {axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

class FaceSet {
 public:
  [[nodiscard]] static constexpr FaceSet all() {
    FaceSet set;
    for (const Face face : all_faces) set.insert(face);
    return set;
  }
  constexpr void insert(Face face) { bits_ |= static_cast<std::uint8_t>(1 << index_of(face)); }
  [[nodiscard]] constexpr bool contains(Face face) const { return (bits_ >> index_of(face) & 1) != 0; }
  friend constexpr bool operator==(FaceSet, FaceSet) = default;

 private:
  std::uint8_t bits_ = 0;
};

}  // namespace brickyard

template <int Shift>
struct std::hash<brickyard::Coord<Shift>> {
  std::size_t operator()(brickyard::Coord<Shift> at) const noexcept {
    const std::uint64_t mixed = static_cast<std::uint32_t>(at.x) * 0x9e3779b97f4a7c15ULL +
                                static_cast<std::uint32_t>(at.y) * 0xc2b2ae3d27d4eb4fULL +
                                static_cast<std::uint32_t>(at.z) * 0xd6e8feb86659fd93ULL;
    return mixed ^ mixed >> 32;
  }
};
