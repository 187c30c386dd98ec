#include "editor/tools/stretch.hpp"

#include "editor/document/arrange.hpp"
#include "editor/tools/work_plane.hpp"

namespace brickyard::editor {
namespace {

/// A pull as one object sees it, in its own space: all beyond a plane moves.
struct Pull {
  glm::dvec3 point, outward;
  double by = 0, least = 0;

  [[nodiscard]] glm::dvec3 offset_at(glm::dvec3 at) const {
    return glm::dot(at - point, outward) > 0 ? outward * by : glm::dvec3(0);
  }
  [[nodiscard]] Bounds applied(const Bounds& box) const {
    if (!is_on_grid(outward)) return {box.low + offset_at(box.centre()), box.high + offset_at(box.centre())};
    const glm::dvec3 low = box.low + offset_at(box.low);
    return {low, glm::max(box.high + offset_at(box.high), low + glm::min(box.size(), least))};
  }
};

/// These return how far the object's origin moves, in its own space.
glm::dvec3 pull_patch(PatchObject& patch, const Pull& pull) {
  double out = 0;
  for (glm::dvec4& it : patch.rectangles) {
    const Bounds box = pull.applied({{it.x, it.y, 0}, {it.x + it.z, it.y + it.w, 0}});
    it = {tidy(box.low.x), tidy(box.low.y), tidy(box.size().x), tidy(box.size().y)};
    out = box.low.z;
  }
  return {0, 0, out};
}

glm::dvec3 pull_object(ObjectDetails& details, const Pull& pull) {
  if (glm::dvec3* size = size_of(details)) {
    if (std::holds_alternative<StyleObject>(details) && *size == glm::dvec3(0)) return *size;  // It covers its host.
    const Bounds box = pull.applied({glm::dvec3(0), *size});
    *size = tidy(box.size());
    return box.low;
  }
  if (auto* patch = std::get_if<PatchObject>(&details)) return pull_patch(*patch, pull);
  auto* duct = std::get_if<DuctObject>(&details);
  auto* stroke = std::get_if<StrokeObject>(&details);
  if (!duct && !stroke)
    return std::holds_alternative<GroupObject>(details) ? glm::dvec3(0) : pull.offset_at(glm::dvec3(0));
  for (glm::dvec3& point : duct ? duct->path : stroke->path) point = tidy(point + pull.offset_at(point));
  return glm::dvec3(0);
}

/// It keeps its proportions, its foot and the side that is not pulled.
glm::dmat4 scaling_of(const LevelObject& object, const Bounds& bounds, Face face, double by) {
  const int axis = axis_of(face);
  glm::dvec3 factor(1 + by / bounds.size()[axis]), fixed = bounds.centre();
  fixed.y = bounds.low.y;
  fixed[axis] = is_positive(face) ? bounds.low[axis] : bounds.high[axis];
  if (object.is<CylinderObject>()) factor = axis == 1 ? glm::dvec3(1, factor.y, 1) : glm::dvec3(factor.x, 1, factor.z);
  return about(fixed, glm::dmat3(factor.x, 0, 0, 0, factor.y, 0, 0, 0, factor.z));
}

/// `change` is in the object's own space. Paint and sculpting stay on the surface; any other follower keeps its size.
glm::dvec3 scale_object(ObjectDetails& details, const glm::dmat4& change, bool is_follower) {
  const glm::dvec3 factor(glm::length(change[0]), glm::length(change[1]), glm::length(change[2]));
  if (auto* stroke = std::get_if<StrokeObject>(&details)) {
    for (glm::dvec3& point : stroke->path) point = tidy(change * glm::dvec4(point, 1));
    stroke->radius = tidy(stroke->radius * factor.x);
    return glm::dvec3(0);
  }
  if (auto* patch = std::get_if<PatchObject>(&details)) {
    for (glm::dvec4& it : patch->rectangles) {
      for (int i = 0; i < 4; ++i) it[i] = tidy(it[i] * factor[i % 2]);
    }
  }
  if (is_follower) return change[3];
  if (auto* cylinder = std::get_if<CylinderObject>(&details))
    *cylinder = {tidy(cylinder->radius * factor.x), tidy(cylinder->height * factor.y)};
  if (auto* sphere = std::get_if<SphereObject>(&details)) sphere->radius = tidy(sphere->radius * factor.x);
  if (auto* asset = std::get_if<AssetObject>(&details)) asset->scale = tidy(asset->scale * factor);
  return change[3];
}

}  // namespace

StretchBox StretchBox::around(const Workspace& workspace, const Ids& ids) {
  StretchBox box{.ids = ids, .bounds = workspace.bounds_of(ids), .rim = 0.35, .can_stretch = ids.size() > 1};
  if (ids.size() != 1) return box;
  const OutlineEntry& entry = *workspace.document.outline().find(*ids.begin());
  box.space = entry.space;
  box.bounds = workspace.own_bounds(entry);
  box.can_stretch = !entry.object->is<PrefabObject, LightObject>() && glm::length(box.bounds.size()) > 0;
  if (const auto* room = std::get_if<RoomObject>(&entry.object->details)) box.rim = thickness_of(room->walls) + 0.1;
  return box;
}

Edit stretch(StretchBox box, Face face, double by) {
  return [box = std::move(box), face, by](Level& level, const Outline& before) {
    const double half = box.bounds.size()[axis_of(face)] / 2;
    const glm::dvec3 outward = box.outward(face);
    const glm::dvec3 cut =
        glm::dvec3(box.space * glm::dvec4(box.bounds.centre(), 1)) + outward * (half - std::min(half, box.rim) - 1e-4);
    const Ids all = before.with_followers(box.ids);
    const OutlineEntry* lone = box.ids.size() == 1 ? before.find(*box.ids.begin()) : nullptr;
    std::optional<glm::dmat4> scaling;  // In the level's space.
    if (lone && lone->object->is<AssetObject, CylinderObject, SphereObject>() && half > 0)
      scaling = box.space * scaling_of(*lone->object, box.bounds, face, by) * glm::inverse(box.space);
    std::map<std::string, glm::dmat4> spaces;
    for_each_object(level.objects, [&](LevelObject& object) {
      if (!all.contains(object.id)) return;
      const glm::dmat4 space = before.space_of(object.id), to_own = glm::inverse(space);
      const Pull pull{to_own * glm::dvec4(cut, 1), to_own * glm::dvec4(outward, 0), by, level.voxel_size};
      const glm::dvec3 moved =
          scaling ? scale_object(object.details, to_own * *scaling * space, !box.ids.contains(object.id))
                  : pull_object(object.details, pull);
      spaces[object.id] = space * translation(moved);
    });
    for_each_object(level.objects, [&](LevelObject& object) {
      if (!all.contains(object.id)) return;
      const std::string parent = before.id_of(before.find(object.id)->parent);
      place(object, spaces[object.id], all.contains(parent) ? spaces[parent] : before.space_of(parent));
    });
    return std::nullopt;
  };
}

Edit retype(const Workspace& workspace, LevelObject typed) {
  const OutlineEntry* entry = workspace.document.outline().find(typed.id);
  const Ids ids = {typed.id};
  for (int axis = 0; axis < 3 && entry && typed.is<BoxObject, RoomObject>(); ++axis) {
    const double by = (*size_of(typed.details))[axis] - (*size_of(entry->object->details))[axis];
    if (by == 0) continue;
    return [pull = stretch(StretchBox::around(workspace, ids), face_of(axis, true), by), typed](Level& level,
                                                                                                const Outline& before) {
      pull(level, before);
      *find_object(level, typed.id) = typed;
      return std::nullopt;
    };
  }
  return modify(ids, [typed = std::move(typed)](LevelObject& object) { object = typed; });
}

}  // namespace brickyard::editor
