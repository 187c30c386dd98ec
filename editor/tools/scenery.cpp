#include "editor/tools/scenery.hpp"

#include "editor/tools/work_plane.hpp"

namespace brickyard::editor {
namespace {

bool has_sign(const Workspace& workspace, const OutlineEntry& entry) {
  if (!entry.object->is<LightObject, MarkerObject>() || workspace.is_under(entry, workspace.hidden)) return false;
  // The lamps of a floor hang above a cut through it.
  const glm::dvec3 hanging(0, entry.object->is<LightObject>() ? 1.5 : 0, 0);
  return !workspace.section || !workspace.section->cuts_away(glm::dvec3(entry.space[3]) - hanging);
}

/// Whether no voxel is in front of a point.
bool in_view(const Workspace& workspace, glm::dvec3 point, glm::dvec2 place) {
  const std::optional<Spot> spot = workspace.surface_at(place, *workspace.baked);
  return !spot || glm::dot(point - spot->point, workspace.viewpoint.sight(place).direction) < 0.2;
}

}  // namespace

void draw_grid(const Workspace& workspace, Overlay& overlay) {
  constexpr int reach = 30, major = 5;
  const Viewpoint& view = workspace.viewpoint;
  const bool upright = view.orthographic && view.pitch == 0;
  const int across = !upright ? 1 : std::abs(view.axes()[2].x) > 0.5 ? 0 : 2;
  const double spacing = std::pow(10, std::max(0.0, std::floor(std::log10(view.distance / 6))));
  const glm::dvec3 middle = glm::round(view.target / (spacing * major)) * double{major};
  for (const int along : {(across + 1) % 3, (across + 2) % 3}) {
    const int aside = 3 - across - along;
    for (int line = -reach; line <= reach; ++line) {
      glm::dvec3 from = middle * spacing;
      from[across] = upright ? 0 : workspace.ground();
      from[aside] += line * spacing;
      glm::dvec3 to = from;
      from[along] -= reach * spacing;
      to[along] += reach * spacing;
      const Ink ink = from[aside] == 0 ? static_cast<Ink>(along) : line % major == 0 ? Ink::major_grid : Ink::grid;
      overlay.lines.push_back({from, to, ink, Behind::vanishes, 1});
    }
  }
}

void draw_figure(const Viewpoint& viewpoint, glm::dvec3 feet, Overlay& overlay) {
  // Its right half, from the crown to the crotch.
  static const std::vector<glm::dvec2> half = {
      {0, 1.8},    {0.06, 1.78}, {0.09, 1.71}, {0.08, 1.62}, {0.05, 1.56}, {0.05, 1.52}, {0.2, 1.47}, {0.24, 1.38},
      {0.3, 0.82}, {0.23, 0.8},  {0.17, 1.28}, {0.17, 0.9},  {0.15, 0.06}, {0.2, 0},     {0.05, 0},   {0, 0.82}};
  for (const double side : {1.0, -1.0}) {
    const auto at = [&](glm::dvec2 point) {
      return feet + viewpoint.axes()[0] * (point.x * side) + glm::dvec3(0, point.y, 0);
    };
    for (std::size_t i = 1; i < half.size(); ++i)
      overlay.lines.push_back({at(half[i - 1]), at(half[i]), Ink::figure, Behind::vanishes});
  }
}

void draw_objects(const Workspace& workspace, bool with_selection, Overlay& overlay) {
  for (const OutlineEntry& entry : workspace.document.outline().entries()) {
    const bool selected = with_selection && workspace.document.selection().contains(entry.object->id),
               is_light = entry.object->is<LightObject>();
    if (selected) overlay.add_box(workspace.own_bounds(entry), entry.space, Ink::selected);
    if (!has_sign(workspace, entry)) continue;
    const Ink ink = selected ? Ink::selected : is_light ? Ink::light : Ink::marker;
    const glm::dvec3 at = entry.space[3];
    overlay.signs.push_back({at, is_light ? Overlay::Symbol::light : Overlay::Symbol::marker, ink,
                             selected ? Behind::shows : Behind::vanishes});
    if (!is_light && !selected) overlay.add_box(workspace.own_bounds(entry), entry.space, ink, Behind::vanishes, 1);
    if (!is_light || !selected) continue;
    const auto& light = std::get<LightObject>(entry.object->details);
    if (light.kind == LightKind::point) {
      overlay.add_circle(at, {0, 1, 0}, light.range, Ink::light, 1);
    } else {
      overlay.lines.push_back({at, at - glm::dvec3(entry.space[1]) * 1.5, Ink::light});
    }
  }
}

std::string object_at(const Workspace& workspace, glm::dvec2 place) {
  constexpr double sign_radius = 12;
  for (const OutlineEntry& entry : workspace.document.outline().entries()) {
    if (!has_sign(workspace, entry) || !workspace.can_pick(entry)) continue;
    const std::optional<glm::dvec2> at = workspace.viewpoint.place_of(entry.space[3]);
    if (at && glm::distance(*at, place) < sign_radius && in_view(workspace, entry.space[3], *at))
      return entry.object->id;
  }
  const std::optional<Spot> spot = workspace.surface_at(place, *workspace.baked);
  const OutlineEntry* entry =
      spot ? workspace.document.outline().find(workspace.baked->shaper_of(*spot->voxel, spot->face)) : nullptr;
  return entry && workspace.can_pick(*entry) ? entry->object->id : "";
}

}  // namespace brickyard::editor
