#pragma once

#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "formats/io/bytes.hpp"
#include "formats/voxel/look.hpp"
#include "runtime/c/boundary.hpp"
#include "runtime/debris/pose.hpp"

// `from_c` checks what comes in, and `to_c` makes what goes out.
namespace brickyard::c {

/// No sum or product of a few such numbers overflows, and a save holds them.
inline double from_c(double number) {
  require(std::abs(number) < 1e12, "a number is not finite, or is past the limit of 1e12");
  return number;
}
inline double not_negative(double number) {
  require(from_c(number) >= 0, "a length or time is negative");
  return number;
}
inline glm::dvec3 from_c(by_vec3 v) { return {from_c(v.x), from_c(v.y), from_c(v.z)}; }
inline Extents from_c(const by_box& box) {
  const Extents extents{from_c(box.min), from_c(box.max)};
  require(glm::all(glm::lessThanEqual(extents.low, extents.high)), "a box's min is past its max");
  return extents;
}
template <int Shift>
Coord<Shift> from_c(by_cell at) {
  constexpr int limit = coordinate_limit >> Shift;
  const Box<Coord<Shift>> all{{-limit, -limit, -limit}, {limit, limit, limit}};
  require(all.contains({at.x, at.y, at.z}), "a cell is past the limit of coordinates");
  return {at.x, at.y, at.z};
}
inline ByteView from_c(const void* bytes, std::uint64_t length) {
  return items(static_cast<const std::uint8_t*>(bytes), length);
}

inline by_vec3 to_c(glm::dvec3 v) { return {v.x, v.y, v.z}; }
inline by_color to_c(Color color) { return {color.r, color.g, color.b}; }
inline by_quat to_c(const glm::dmat3& axes) {
  const glm::dquat turn = glm::normalize(glm::quat_cast(axes));
  return {turn.x, turn.y, turn.z, turn.w};
}
template <int Shift>
by_cell to_c(Coord<Shift> at) {
  return {at.x, at.y, at.z};
}
inline by_vec3 to_c(VoxelCoord corner, double voxel_size) { return to_c(glm::dvec3(corner.vec()) * voxel_size); }
inline by_box to_c(const VoxelBox& box, double voxel_size) {
  return {to_c(box.min, voxel_size), to_c(box.max, voxel_size)};
}
inline std::uint16_t to_c(MaterialId id) { return static_cast<std::uint16_t>(id); }

}  // namespace brickyard::c
