#include "bake/generate/dungeon/site.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace brickyard::dungeon {
namespace {

/// Lets a length that is a whole or a half number of voxels count as one, though a voxel's size is no exact double.
constexpr double voxel_slack = 1e-6;

/// The point of a rectangle's side that lies straight ahead of a point within it.
glm::ivec2 side_ahead(const Rectangle& area, glm::ivec2 from, glm::ivec2 heading) {
  const int axis = heading.x != 0 ? 0 : 1;
  from[axis] = heading[axis] > 0 ? area.high[axis] : area.low[axis];
  return from;
}

}  // namespace

VoxelBox Bearing::between(glm::ivec3 one, glm::ivec3 other) const {
  const glm::ivec3 a = at(one.x, one.y, one.z).vec(), b = at(other.x, other.y, other.z).vec();
  return {VoxelCoord::of(glm::min(a, b)), VoxelCoord::of(glm::max(a, b))};
}

int Site::voxels(int centimetres) const {
  return static_cast<int>(std::floor(centimetres / (100 * voxel_size_) + 0.5 + voxel_slack));
}

int Site::within(int centimetres) const {
  return std::max(static_cast<int>(centimetres / (100 * voxel_size_) + voxel_slack), 1);
}

VoxelCoord Site::point(glm::ivec2 at, int floor) const {
  return {voxels(at.x), voxels(plan.grid.level_of(floor)), voxels(at.y)};
}

VoxelBox Site::over(const Rectangle& area, int floor, int bottom, int top) const {
  return {point(area.low, floor) + glm::ivec3(0, voxels(bottom), 0),
          point(area.high, floor) + glm::ivec3(0, voxels(top), 0)};
}

Bearing Site::middle_of(const Mouth& mouth) const {
  return {point(plan.grid.middle_of(mouth.cell), plan.rooms[mouth.room].floor), mouth.heading};
}

Bearing Site::wall_of(const Mouth& mouth) const {
  const Room& room = plan.rooms[mouth.room];
  return {point(side_ahead(room.form.space, plan.grid.middle_of(mouth.cell), mouth.heading), room.floor),
          mouth.heading};
}

Bearing Site::edge_of(const Mouth& mouth) const {
  const Rectangle cell{plan.grid.corner_of(mouth.cell), plan.grid.corner_of(mouth.cell + 1)};
  return {point(side_ahead(cell, plan.grid.middle_of(mouth.cell), mouth.heading), plan.rooms[mouth.room].floor),
          mouth.heading};
}

LevelObject& Site::put(std::string name, ObjectDetails details, VoxelCoord at, Work work) {
  return objects.emplace_back(LevelObject{.details = std::move(details),
                                          .name = std::move(name),
                                          .mode = work.mode,
                                          .position = metres(at.vec()),
                                          .material = std::string(work.material)});
}

void Site::box(std::string_view name, const VoxelBox& cells, Work work) {
  if (!cells.empty()) put(std::string(name), BoxObject{metres(cells.size())}, cells.min, work);
}

void Site::cylinder(std::string_view name, VoxelCoord base, int axis, int radius, int length, Work work) {
  if (radius <= 0 || length <= 0) return;
  put(std::string(name), CylinderObject{radius * voxel_size_, length * voxel_size_}, base, work).rotation = {
      axis == 2 ? 90 : 0, 0, axis == 0 ? -90 : 0};
}

void Site::rounded_box(std::string_view name, const VoxelBox& cells, int radius, Work work) {
  radius = std::min({radius, cells.size().x / 2, cells.size().z / 2});
  const glm::ivec3 across(radius, 0, 0), deep(0, 0, radius);
  box(name, {cells.min + across, cells.max - across}, work);
  if (radius <= 0) return;
  box(name, {cells.min + deep, cells.max - deep}, work);
  for (const int z : std::set{cells.min.z + radius, cells.max.z - radius}) {
    for (const int x : std::set{cells.min.x + radius, cells.max.x - radius})
      cylinder(name, {x, cells.min.y, z}, 1, radius, cells.size().y, work);
  }
}

void Site::arch(std::string_view name, const Bearing& way, int from, int to, int radius, int bottom, int sides,
                Work work) {
  box(name, way.box(from, to, radius, bottom, sides), work);
  cylinder(name, std::min(way.at(from, sides), way.at(to, sides)), way.axis(), radius, to - from, work);
}

}  // namespace brickyard::dungeon
