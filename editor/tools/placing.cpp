#include "editor/tools/placing.hpp"

#include "editor/document/arrange.hpp"

namespace brickyard::editor {
namespace {

/// The height of the highest voxel's top under a box, by rays from a lattice on its underside.
std::optional<double> floor_under(const Workspace& workspace, const Bounds& bounds) {
  constexpr int most_rays = 64;
  const double voxel = workspace.baked->voxel_size(), start = std::floor(bounds.low.y / voxel + 1e-3) * voxel;
  const glm::ivec3 rays = glm::clamp(bounds.size() / voxel, 1.0, double{most_rays});
  std::optional<double> floor;
  for (int z = 0; z < rays.z; ++z) {
    for (int x = 0; x < rays.x; ++x) {
      const glm::dvec3 from = bounds.low + bounds.size() * (glm::dvec3(x, 0, z) + 0.5) / glm::dvec3(rays);
      if (const auto clear = workspace.baked->clearance({from.x, start, from.z}, {0, -1, 0}, HUGE_VAL)) {
        floor = std::max(start - *clear, floor.value_or(-HUGE_VAL));
      }
    }
  }
  return floor;
}

}  // namespace

glm::dvec3 snapped_point(const Workspace& workspace, const Spot& spot) {
  glm::dvec3 point = glm::round(spot.point / workspace.step()) * workspace.step();
  point[axis_of(spot.face)] = spot.point[axis_of(spot.face)];
  return tidy(point);
}

Spot drop_spot(const Workspace& workspace, glm::dvec2 place) {
  Spot spot = workspace.spot_at(place).value_or(Spot{workspace.pivot_at(place)});
  spot.point = snapped_point(workspace, spot);
  return spot;
}

Spot floor_spot(const Workspace& workspace) {
  Spot spot = drop_spot(workspace, glm::dvec2(workspace.viewpoint.size) / 2.0);
  if (spot.face == Face::pos_y) return spot;
  const glm::dvec3 air = spot.point + glm::dvec3(normal_of(spot.face)) * (workspace.baked->voxel_size() / 2);
  const std::optional<double> drop = workspace.baked->clearance(air, {0, -1, 0}, HUGE_VAL);
  spot.point.y = drop ? tidy(air.y - *drop) : workspace.ground();
  if (spot.face == Face::neg_y) spot.face = Face::pos_y;
  return spot;
}

Edit mirror_selection(const Workspace& workspace, int axis) {
  const Ids& ids = workspace.document.selection();
  const double half = workspace.document.level().voxel_size / 2;
  glm::dmat3 axes(1);
  axes[axis][axis] = -1;
  return transform(ids, about(glm::round(workspace.bounds_of(ids).centre() / half) * half, axes));
}

Edit group_selection(const Workspace& workspace) {
  const Outline& outline = workspace.document.outline();
  std::vector<Bounds> reach;
  for (const OutlineEntry& entry : outline.entries()) {
    // Objects that only touch share no voxel, but paint lies on what it touches.
    const double margin = entry.object->effect() == Effect::voxels ? -1e-4 : outline.level().voxel_size;
    reach.push_back(workspace.bounds_of({entry.object->id}).grown(margin));
  }
  return group(workspace.document.selection(), [&outline, reach](const OutlineEntry& a, const OutlineEntry& b) {
    const Bounds &first = reach[outline.index_of(a)], &second = reach[outline.index_of(b)];
    return glm::all(glm::lessThan(glm::max(first.low, second.low), glm::min(first.high, second.high)));
  });
}

glm::dvec3 foot_of(const Bounds& bounds, double voxel_size) {
  return tidy(glm::round(glm::dvec3(bounds.centre().x, bounds.low.y, bounds.centre().z) / voxel_size) * voxel_size);
}

glm::dvec3 step_aside(const Workspace& workspace) {
  const Ids& selection = workspace.document.selection();
  const glm::dvec3 size = workspace.bounds_of(selection).size();
  const auto is_on = [&](const std::string& id) { return !workspace.document.outline().find(id)->object->on.empty(); };
  const int axis = size.z > size.x && std::ranges::all_of(selection, is_on) ? 2 : 0;
  return glm::dmat3(1)[axis] * std::max(1.0, std::ceil(size[axis] / workspace.step() - 1e-6)) * workspace.step();
}

Edit drop_to_floor(const Workspace& workspace) {
  std::vector<std::pair<std::string, double>> drops;
  for (const OutlineEntry* entry : workspace.document.outline().leaders(workspace.document.selection())) {
    const Bounds bounds = workspace.bounds_of({entry->object->id});
    drops.emplace_back(entry->object->id, floor_under(workspace, bounds).value_or(workspace.ground()) - bounds.low.y);
  }
  return [drops](Level& level, const Outline& before) {
    for (const auto& [id, by] : drops) transform_objects(level, before, {id}, translation({0, by, 0}));
    return std::nullopt;
  };
}

}  // namespace brickyard::editor
