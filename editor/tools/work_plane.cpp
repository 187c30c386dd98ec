#include "editor/tools/work_plane.hpp"

#include "editor/document/arrange.hpp"

namespace brickyard::editor {
namespace {

/// What is sculpted on an object belongs to that object.
const OutlineEntry* host_of(const Spot& spot, const Outline& outline, const BakedLevel& level) {
  const OutlineEntry* host = spot.voxel ? outline.find(level.maker_of(*spot.voxel, spot.face)) : nullptr;
  return host && host->object->is<StrokeObject>() && !host->object->on.empty() ? outline.find(host->object->on) : host;
}

/// Voxels tell a slope only roughly, and not at all at an edge. An object's own axes tell it exactly.
glm::dvec3 exact_normal(const Spot& spot, const OutlineEntry& host) {
  const double least_cosine = host.object->is<BoxObject, RoomObject>() && is_on_grid(spot.normal) ? 0.7 : 0.99;
  for (int axis = 0; axis < 3; ++axis) {
    const double cosine = glm::dot(glm::dvec3(host.space[axis]), spot.normal);
    if (std::abs(cosine) > least_cosine) return host.space[axis] * glm::sign(cosine);
  }
  return spot.normal;
}

}  // namespace

glm::dmat3 axes_facing(glm::dvec3 normal) {
  const glm::dvec3 level(normal.z, 0, -normal.x);
  const glm::dvec3 x = glm::length(level) > 1e-6 ? glm::normalize(level) : glm::dvec3(1, 0, 0);
  return {x, glm::cross(normal, x), normal};
}

bool is_on_grid(glm::dvec3 direction) {
  return std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)}) > 1 - 1e-9;
}

WorkPlane WorkPlane::at(const Spot& spot, const Workspace& workspace, const BakedLevel& level) {
  const OutlineEntry* host = host_of(spot, workspace.document.outline(), level);
  const glm::dvec3 normal = host ? exact_normal(spot, *host) : spot.normal;
  const glm::dvec3 origin = host && !is_on_grid(normal) ? glm::dvec3(host->space[3]) : glm::dvec3(0);
  WorkPlane surface{axes_facing(normal), host ? host->object->id : ""};
  surface.space[3] = {origin + normal * tidy(glm::dot(spot.point - origin, normal)), 1};
  return surface;
}

WorkPlane WorkPlane::level_at(double height) {
  return {translation({0, tidy(height), 0}) * glm::dmat4(axes_facing({0, 1, 0}))};
}

std::optional<glm::dvec2> WorkPlane::place_in(const Sight& sight) const {
  const std::optional<glm::dvec3> met = sight.meets(space[3], normal());
  return met ? std::optional(place_of(*met)) : std::nullopt;
}

void place_on(LevelObject& object, const std::string& host, const glm::dmat4& space, const Outline& outline) {
  object.on = host;
  place(object, space, outline.space_of(host));
}

std::pair<glm::dmat4, glm::dvec3> squared_up(const Bounds& box, const glm::dmat4& space) {
  if (!is_on_grid(space[0]) || !is_on_grid(space[1])) return {space * translation(box.low), tidy(box.size())};
  Bounds squared;
  squared.include(box, space);
  return {translation(squared.low), tidy(squared.size())};
}

}  // namespace brickyard::editor
