#include "editor/tools/flat_area.hpp"

#include "editor/document/arrange.hpp"

namespace brickyard::editor {
namespace {

using Rectangles = std::vector<glm::dvec4>;

void add_unless_flat(glm::dvec2 low, glm::dvec2 high, Rectangles& list) {
  const glm::dvec2 size = high - low;
  if (size.x > 1e-6 && size.y > 1e-6) list.emplace_back(tidy(low.x), tidy(low.y), tidy(size.x), tidy(size.y));
}

/// Moves what lies within the bounds of its host from `rest` to an area.
void take_own(const Workspace& workspace, Rectangles& rest, FlatArea& area) {
  const OutlineEntry& host = *workspace.document.outline().find(area.plane.host);
  const double voxel = workspace.baked->voxel_size();
  Bounds bounds;
  bounds.include(workspace.own_bounds(host), glm::inverse(area.plane.space) * host.space);
  const glm::dvec2 least = glm::floor(bounds.low / voxel + 1e-3) * voxel,
                   most = glm::ceil(bounds.high / voxel - 1e-3) * voxel;
  for (const glm::dvec4& it : std::exchange(rest, {})) {
    const glm::dvec2 low(it), high(it.x + it.z, it.y + it.w);
    const glm::dvec2 from = glm::clamp(least, low, high), to = glm::clamp(most, from, high);
    add_unless_flat(from, to, area.rectangles);
    add_unless_flat(low, {high.x, from.y}, rest);
    add_unless_flat({low.x, to.y}, high, rest);
    add_unless_flat({low.x, from.y}, {from.x, to.y}, rest);
    add_unless_flat({to.x, from.y}, {high.x, to.y}, rest);
  }
}

/// The object under a rectangle's middle, or empty.
std::string host_under(const Workspace& workspace, const WorkPlane& plane, const glm::dvec4& it) {
  const double size = workspace.baked->voxel_size();
  const glm::dvec3 point = plane.point((glm::floor(glm::dvec2(it.x + it.z / 2, it.y + it.w / 2) / size) + 0.5) * size);
  const VoxelCoord voxel = VoxelCoord::of(glm::floor(point / size - plane.normal() / 2.0));
  if (!workspace.baked->solid(voxel)) return "";
  const Face face = *std::ranges::max_element(
      all_faces, {}, [&](Face side) { return glm::dot(glm::dvec3(normal_of(side)), plane.normal()); });
  return WorkPlane::at({point, face, plane.normal(), voxel}, workspace, *workspace.baked).host;
}

}  // namespace

bool FlatArea::holds(const Spot& spot) const {
  if (spot.normal != plane.normal()) return false;
  const glm::dvec2 place = plane.place_of(spot.point);
  const auto is_around = [&](const glm::dvec4& it) {
    return glm::clamp(place, {it.x, it.y}, {it.x + it.z, it.y + it.w}) == place;
  };
  return glm::distance(plane.point(place), spot.point) < 1e-5 && std::ranges::any_of(rectangles, is_around);
}

std::vector<FlatArea> FlatArea::by_host(const Workspace& workspace) const {
  constexpr int most_questions = 64;
  if (plane.host.empty() || !is_on_grid(plane.normal())) return {*this};
  std::vector<FlatArea> parts = {{plane}};
  Rectangles rest = rectangles;
  take_own(workspace, rest, parts.front());
  for (int asked = 0; !rest.empty(); ++asked) {
    const std::string host = asked < most_questions ? host_under(workspace, plane, rest.back()) : "";
    if (host.empty() || std::ranges::any_of(parts, [&](const FlatArea& part) { return part.plane.host == host; })) {
      parts.front().rectangles.push_back(rest.back());
      rest.pop_back();
    } else {
      take_own(workspace, rest, parts.emplace_back(FlatArea{{plane.space, host}}));
    }
  }
  std::erase_if(parts, [](const FlatArea& part) { return part.rectangles.empty(); });
  return parts;
}

}  // namespace brickyard::editor
