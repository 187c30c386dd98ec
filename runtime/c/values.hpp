#pragma once

#include <chrono>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "formats/io/bytes.hpp"
#include "formats/voxel/look.hpp"
#include "runtime/c/boundary.hpp"
#include "runtime/debris/debris_id.hpp"
#include "runtime/debris/pose.hpp"

// `from_c` checks what comes in, under the name that the header has for it, and `to_c` makes what goes out.
namespace brickyard::c {

static_assert(BY_BRICK_EDGE == brick_edge && BY_CHUNK_EDGE == chunk_edge);

/// No sum or product of a few such numbers overflows, and a save holds them.
inline double from_c(double number, const char* name) {
  require(std::abs(number) < 1e12, name, "is not finite, or is past the limit of 1e12");
  return number;
}
inline double not_negative(double number, const char* name) {
  require(from_c(number, name) >= 0, name, "is negative");
  return number;
}
inline std::chrono::nanoseconds budget_of(double seconds) {
  return std::chrono::nanoseconds(std::llround(std::min(not_negative(seconds, "budget"), 1e6) * 1e9));
}

inline glm::dvec3 from_c(by_vec3 v, const char* name) {
  return {from_c(v.x, name), from_c(v.y, name), from_c(v.z, name)};
}
inline Extents from_c(const by_box& box, const char* name) {
  const Extents extents{from_c(box.min, name), from_c(box.max, name)};
  require(glm::all(glm::lessThanEqual(extents.low, extents.high)), name, "has a min that is past its max");
  return extents;
}
template <int Shift>
Coord<Shift> from_c(by_cell at, const char* name) {
  constexpr int limit = coordinate_limit >> Shift;
  const Box<Coord<Shift>> all{{-limit, -limit, -limit}, {limit, limit, limit}};
  require(all.contains({at.x, at.y, at.z}), name, "is past the limit of coordinates");
  return {at.x, at.y, at.z};
}
inline ByteView from_c(const void* bytes, std::uint64_t length, const char* name) {
  return items(static_cast<const std::uint8_t*>(bytes), length, name);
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
/// In C, zero is none, so each id is one more.
inline std::uint64_t to_c(DebrisId id) { return static_cast<std::uint64_t>(id) + 1; }
inline std::uint64_t to_c(std::optional<DebrisId> id) { return id ? to_c(*id) : BY_NO_DEBRIS; }
inline std::uint16_t to_c(MaterialId id) { return static_cast<std::uint16_t>(id); }

}  // namespace brickyard::c
