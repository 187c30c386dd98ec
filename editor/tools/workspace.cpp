#include "editor/tools/workspace.hpp"

namespace brickyard::editor {
namespace {

glm::dvec3 true_normal(Face face, CrackPlane plane) {
  const glm::dvec3 facing(normal_of(face));
  const double lean = glm::dot(plane.normal(), facing);
  return lean == 0 ? facing : plane.normal() * glm::sign(lean);
}

bool is_made(const Result<>& edit, std::string& refusal) {
  if (!edit) refusal = edit.error().message;
  return edit.has_value();
}

Bounds bounds_of_path(const std::vector<glm::dvec3>& path, double radius) {
  Bounds bounds;
  for (const glm::dvec3& point : path) bounds.include(point);
  return bounds.grown(radius);
}

template <class Size, class Details>
Size* find_size(Details& details) {
  return std::visit(
      [](auto& it) -> Size* {
        if constexpr (requires { it.size.z; }) {
          return &it.size;
        } else {
          return nullptr;
        }
      },
      details);
}

}  // namespace

glm::dvec3* size_of(ObjectDetails& details) { return find_size<glm::dvec3>(details); }
const glm::dvec3* size_of(const ObjectDetails& details) { return find_size<const glm::dvec3>(details); }

bool Workspace::edit(std::string name, const Edit& edit) {
  return is_made(document.edit(std::move(name), edit), refusal);
}

bool Workspace::attempt(const Edit& edit) { return is_made(document.attempt(edit), refusal); }

std::optional<Spot> Workspace::surface_at(glm::dvec2 place, const BakedLevel& level) const {
  Sight sight = viewpoint.sight(place);
  double range = HUGE_VAL;
  const bool starts_cut = section && section->cuts_away(sight.origin);
  if (section) {
    const double to_plane =
        glm::dot(section->point() - sight.origin, section->normal()) / glm::dot(sight.direction, section->normal());
    const bool crosses = std::isfinite(to_plane) && to_plane >= 0;
    if (starts_cut && !crosses) return std::nullopt;
    if (starts_cut) sight.origin = sight.at(to_plane) - section->normal() * 1e-7;
    if (!starts_cut && crosses) range = to_plane;
  }
  const RayHit hit = cast_ray(level.grid, Ray::in_metres(sight.origin, sight.direction, range, level.voxel_size()));
  if (!hit) return std::nullopt;
  const HitSurface surface = HitSurface::at(hit);
  if (starts_cut && hit.distance == 0)
    return Spot{sight.origin, section->face, section->normal(), hit.voxel, surface, true};
  return Spot{sight.at(hit.distance), hit.face, true_normal(hit.face, surface.plane), hit.voxel, surface};
}

std::optional<Spot> Workspace::spot_at(glm::dvec2 place) const {
  if (auto surface = surface_at(place, *baked)) return surface;
  const Sight sight = viewpoint.sight(place);
  // From the front or the side, the grid stands upright through the origin.
  const bool upright = viewpoint.orthographic && viewpoint.pitch == 0;
  const int axis = !upright ? 1 : std::abs(sight.direction.x) > 0.5 ? 0 : 2;
  const Face face = face_of(axis, !upright || sight.direction[axis] < 0);
  const std::optional<glm::dvec3> point = sight.meets({0, ground(), 0}, normal_of(face));
  return point ? std::optional(Spot{*point, face, normal_of(face)}) : std::nullopt;
}

glm::dvec3 Workspace::pivot_at(glm::dvec2 place) const {
  const std::optional<Spot> spot = spot_at(place);
  if (spot && (spot->voxel || glm::distance(spot->point, viewpoint.target) < 2 * viewpoint.distance))
    return spot->point;
  return viewpoint.sight(place).meets(viewpoint.target, viewpoint.axes()[2]).value_or(viewpoint.target);
}

Bounds Workspace::own_bounds(const OutlineEntry& entry) const {
  const ObjectDetails& details = entry.object->details;
  const bool covers_host = entry.object->is<StyleObject>() && *size_of(details) == glm::dvec3(0);
  if (const glm::dvec3* size = size_of(details); size && !covers_host) return {glm::dvec3(0), *size};
  if (const auto* it = std::get_if<SphereObject>(&details)) return {glm::dvec3(-it->radius), glm::dvec3(it->radius)};
  if (const auto* it = std::get_if<CylinderObject>(&details))
    return {{-it->radius, 0, -it->radius}, {it->radius, it->height, it->radius}};
  if (const auto* it = std::get_if<StrokeObject>(&details)) return bounds_of_path(it->path, it->radius);
  Bounds bounds;
  if (const auto* group = std::get_if<GroupObject>(&details)) {
    for (const LevelObject& object : group->objects) {
      const OutlineEntry& member = *document.outline().find(object.id);
      bounds.include(own_bounds(member), glm::inverse(entry.space) * member.space);
    }
  } else if (const auto* patch = std::get_if<PatchObject>(&details)) {
    for (const glm::dvec4& it : patch->rectangles)
      bounds.include({{it.x, it.y, 0}, {it.x + it.z, it.y + it.w, 0}}, glm::dmat4(1));
  } else if (const UnfoldedLevel& unfolded = *baked->unfolded; unfolded.outline) {
    if (const OutlineEntry* then = unfolded.outline->find(entry.object->id))
      bounds = unfolded.own_bounds[unfolded.outline->index_of(*then)];
  }
  if (bounds.empty()) bounds.include(glm::dvec3(0));
  return bounds;
}

Bounds Workspace::bounds_of(const Ids& ids) const {
  Bounds bounds;
  for (const std::string& id : ids) {
    if (const OutlineEntry* entry = document.outline().find(id)) bounds.include(own_bounds(*entry), entry->space);
  }
  return bounds;
}

bool Workspace::is_under(const OutlineEntry& entry, const Ids& ids) const {
  if (ids.empty()) return false;
  const auto entries = document.outline().entries();
  for (const OutlineEntry* host = &entry; host; host = host->parent ? &entries[*host->parent] : nullptr) {
    for (const OutlineEntry* at = host; at; at = at->group ? &entries[*at->group] : nullptr) {
      if (ids.contains(at->object->id)) return true;
    }
  }
  return false;
}

bool Workspace::can_change_selection() const {
  const auto is_locked = [&](const std::string& id) { return is_under(*document.outline().find(id), locked); };
  return !document.selection().empty() && (locked.empty() || std::ranges::none_of(document.selection(), is_locked));
}

}  // namespace brickyard::editor
