#include "editor/tools/overlay.hpp"

#include <fmt/core.h>

#include "bake/scene/loft.hpp"
#include "editor/tools/work_plane.hpp"

namespace brickyard::editor {

void Overlay::add_box(const Bounds& box, const glm::dmat4& space, Ink ink, Behind behind, double width) {
  const auto corner = [&](int index) { return glm::dvec3(space * glm::dvec4(box.corner(index), 1)); };
  for (int index = 0; index < 8 && !box.empty(); ++index) {
    for (int axis = 0; axis < 3; ++axis) {
      if ((index >> axis & 1) == 0 && box.size()[axis] > 0)
        lines.push_back({corner(index), corner(index | 1 << axis), ink, behind, width});
    }
  }
}

void Overlay::add_circle(glm::dvec3 centre, glm::dvec3 normal, double radius, Ink ink, double width) {
  const std::vector<glm::dvec3> points = circle_points(centre, normal, radius);
  for (std::size_t i = 1; i < points.size(); ++i)
    lines.push_back({points[i - 1], points[i], ink, Behind::shows, width});
}

void Overlay::add_rectangle(glm::dvec2 low, glm::dvec2 high, const glm::dmat4& space, Ink ink) {
  const auto at = [&](double x, double y) { return glm::dvec3(space * glm::dvec4(x, y, 0, 1)); };
  areas.push_back({{at(low.x, low.y), at(high.x, low.y), at(high.x, high.y), at(low.x, high.y)}, ink});
}

std::vector<glm::dvec3> circle_points(glm::dvec3 centre, glm::dvec3 normal, double radius) {
  static const std::vector<glm::dvec2> unit = unit_polygon(48);
  const glm::dmat3 axes = axes_facing(normal);
  std::vector<glm::dvec3> points;
  for (std::size_t i = 0; i <= unit.size(); ++i)
    points.push_back(centre + axes * glm::dvec3(unit[i % unit.size()] * radius, 0));
  return points;
}

std::string lengths_text(std::initializer_list<double> metres) {
  std::string text;
  for (const double length : metres)
    text += fmt::format("{}{:g}", text.empty() ? "" : " × ", std::round(length * 1e3) / 1e3 + 0.0);
  return text + " m";
}

}  // namespace brickyard::editor
