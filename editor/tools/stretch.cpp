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
glm::dvec3 scale_object(ObjectDetails& details, const Bounds& bounds, Face face, double by) {
  const int axis = axis_of(face);
  glm::dvec3 factor(1 + by / bounds.size()[axis]), fixed = bounds.centre();
  fixed.y = bounds.low.y;
  fixed[axis] = is_positive(face) ? bounds.low[axis] : bounds.high[axis];
  if (auto* cylinder = std::get_if<CylinderObject>(&details)) {
    factor = axis == 1 ? glm::dvec3(1, factor.y, 1) : glm::dvec3(factor.x, 1, factor.z);
    *cylinder = {tidy(cylinder->radius * factor.x), tidy(cylinder->height * factor.y)};
  }
  if (auto* sphere = std::get_if<SphereObject>(&details)) sphere->radius = tidy(sphere->radius * factor.x);
  if (auto* asset = std::get_if<AssetObject>(&details)) asset->scale = tidy(asset->scale * factor);
  return fixed - fixed * factor;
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
    std::map<std::string, glm::dmat4> spaces;
    for_each_object(level.objects, [&](LevelObject& object) {
      if (!all.contains(object.id)) return;
      const glm::dmat4 space = before.space_of(object.id), to_own = glm::inverse(space);
      const bool scales =
          box.ids == Ids{object.id} && object.is<AssetObject, CylinderObject, SphereObject>() && half > 0;
      const Pull pull{to_own * glm::dvec4(cut, 1), to_own * glm::dvec4(outward, 0), by, level.voxel_size};
      spaces[object.id] = space * translation(scales ? scale_object(object.details, box.bounds, face, by)
                                                     : pull_object(object.details, pull));
    });
    for_each_object(level.objects, [&](LevelObject& object) {
      if (!all.contains(object.id)) return;
      const std::string parent = before.id_of(before.find(object.id)->parent);
      place(object, spaces[object.id], all.contains(parent) ? spaces[parent] : before.space_of(parent));
    });
    return std::nullopt;
  };
}

}  // namespace brickyard::editor
