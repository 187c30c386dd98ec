#include "editor/tools/gizmo.hpp"

#include <fmt/core.h>

#include "editor/document/arrange.hpp"
#include "editor/tools/stretch.hpp"
#include "editor/tools/work_plane.hpp"
#include "formats/level/rotation.hpp"

namespace brickyard::editor {
namespace {

constexpr double arm_length = 84;  // Pixels.

glm::dvec3 unit(int axis) { return glm::dmat3(1)[axis]; }
Ink ink_of(int axis, bool is_hot) { return is_hot ? Ink::hot : static_cast<Ink>(axis); }

/// `offset_at` is not snapped yet.
Drag moving(const Workspace& workspace, bool copies, std::function<std::optional<glm::dvec3>(const Sight&)> offset_at) {
  return {copies ? "Duplicate" : "Move",
          [&workspace, copies, ids = workspace.document.selection(),
           offset_at = std::move(offset_at)](const Pointer& pointer) -> std::optional<Drag::Step> {
            std::optional<glm::dvec3> by = offset_at(workspace.viewpoint.sight(pointer.at));
            if (!by) return std::nullopt;
            const double step = pointer.shift ? workspace.document.level().voxel_size : workspace.step();
            by = tidy(glm::round(*by / step) * step) + 0.0;
            return Drag::Step{
                copies && *by != glm::dvec3(0) ? duplicate(ids, translation(*by)) : transform(ids, translation(*by)),
                fmt::format("{:g}, {:g}, {:g} m", by->x, by->y, by->z)};
          }};
}

class MoveGizmo final : public Gizmo {
 public:
  explicit MoveGizmo(const Workspace& workspace)
      : workspace_(workspace),
        centre_(workspace.bounds_of(workspace.document.selection()).centre()),
        arm_(arm_length * workspace.viewpoint.pixel_at(centre_)) {}

  [[nodiscard]] std::optional<int> handle_at(glm::dvec2 place) const override {
    if (workspace_.viewpoint.distance_to(place, centre_, centre_) < grab_distance) return middle;
    return nearest_handle(3, [&](int axis) {
      return workspace_.viewpoint.distance_to(place, centre_, centre_ + unit(axis) * arm_ * 1.1);
    });
  }

  [[nodiscard]] Drag grab(int handle, const Pointer& pointer) const override {
    if (handle == middle) return slide_selection(workspace_, centre_, pointer);
    const std::optional<double> start = workspace_.viewpoint.sight(pointer.at).along(centre_, unit(handle));
    return moving(workspace_, pointer.control, [centre = centre_, axis = unit(handle), start](const Sight& sight) {
      const std::optional<double> now = sight.along(centre, axis);
      return start && now ? std::optional(axis * (*now - *start)) : std::nullopt;
    });
  }

  void draw(Overlay& overlay, std::optional<int> hot) const override {
    for (int axis = 0; axis < 3; ++axis) {
      if (std::abs(workspace_.viewpoint.axes()[2][axis]) > 0.99) continue;
      const glm::dvec3 tip = centre_ + unit(axis) * arm_;
      overlay.lines.push_back({centre_, tip, ink_of(axis, hot == axis), Behind::shows, 2.5});
      overlay.signs.push_back({tip, Overlay::Symbol::arrow, ink_of(axis, hot == axis), Behind::shows, centre_});
    }
    overlay.signs.push_back({centre_, Overlay::Symbol::dot, hot == middle ? Ink::hot : Ink::hovered});
  }

 private:
  static constexpr int middle = 3;

  const Workspace& workspace_;
  glm::dvec3 centre_;
  double arm_;
};

class RotateGizmo final : public Gizmo {
 public:
  explicit RotateGizmo(const Workspace& workspace)
      : workspace_(workspace),
        centre_(selection_pivot(workspace)),
        radius_(arm_length * workspace.viewpoint.pixel_at(centre_)) {}

  [[nodiscard]] std::optional<int> handle_at(glm::dvec2 place) const override {
    return nearest_handle(3, [&](int axis) {
      const std::vector<glm::dvec3> ring = circle_points(centre_, unit(axis), radius_);
      double least = HUGE_VAL;
      for (std::size_t i = 1; i < ring.size(); ++i)
        least = std::min(least, workspace_.viewpoint.distance_to(place, ring[i - 1], ring[i]));
      return least;
    });
  }

  [[nodiscard]] Drag grab(int handle, const Pointer& start) const override {
    return {"Rotate",
            [*this, handle, start,
             ids = workspace_.document.selection()](const Pointer& pointer) -> std::optional<Drag::Step> {
              const double step = pointer.shift ? 1 : workspace_.options.snap_degrees;
              const double degrees = std::round(turn_between(start.at, pointer.at, unit(handle)) / step) * step + 0.0;
              return Drag::Step{transform(ids, about(centre_, rotation_matrix(unit(handle) * degrees))),
                                fmt::format("{:g}°", degrees)};
            }};
  }

  void draw(Overlay& overlay, std::optional<int> hot) const override {
    for (int axis = 0; axis < 3; ++axis)
      overlay.add_circle(centre_, unit(axis), radius_, ink_of(axis, hot == axis), 2.5);
  }

 private:
  /// A ring that is seen edge on turns by the distance dragged along it.
  [[nodiscard]] double turn_between(glm::dvec2 from, glm::dvec2 to, glm::dvec3 axis) const {
    const Sight first = workspace_.viewpoint.sight(from), last = workspace_.viewpoint.sight(to);
    const std::optional<glm::dvec3> a = first.meets(centre_, axis), b = last.meets(centre_, axis);
    if (a && b && std::abs(glm::dot(first.direction, axis)) > 0.15) {
      return glm::degrees(
          std::atan2(glm::dot(glm::cross(*a - centre_, *b - centre_), axis), glm::dot(*a - centre_, *b - centre_)));
    }
    const glm::dvec3 dragged = workspace_.viewpoint.axes() * glm::dvec3(to.x - from.x, from.y - to.y, 0);
    return glm::degrees(glm::dot(dragged, glm::cross(first.direction, axis)) / arm_length);
  }

  const Workspace& workspace_;
  glm::dvec3 centre_;
  double radius_;
};

class ResizeGizmo final : public Gizmo {
 public:
  explicit ResizeGizmo(const Workspace& workspace)
      : workspace_(workspace), box_(StretchBox::around(workspace, workspace.document.selection())) {}

  [[nodiscard]] bool usable() const { return box_.can_stretch; }

  [[nodiscard]] std::optional<int> handle_at(glm::dvec2 place) const override {
    return nearest_handle(6, [&](int face) { return workspace_.viewpoint.distance_to(place, grip(face), grip(face)); });
  }

  [[nodiscard]] Drag grab(int handle, const Pointer& first) const override {
    const Face face = all_faces[handle];
    const glm::dvec3 outward = box_.outward(face);
    const std::optional<double> start = workspace_.viewpoint.sight(first.at).along(grip(handle), outward);
    return {"Resize", [*this, handle, face, outward, start](const Pointer& pointer) -> std::optional<Drag::Step> {
              const std::optional<double> now = workspace_.viewpoint.sight(pointer.at).along(grip(handle), outward);
              if (!start || !now) return std::nullopt;
              const double voxel = workspace_.document.level().voxel_size,
                           step = pointer.shift ? voxel : workspace_.step();
              glm::dvec3 size = box_.bounds.size();
              double& length = size[axis_of(face)];
              const double by = std::max(std::round((*now - *start) / step) * step, std::min(0.0, voxel - length));
              length += by;
              return Drag::Step{stretch(box_, face, by), lengths_text({size.x, size.y, size.z})};
            }};
  }

  void draw(Overlay& overlay, std::optional<int> hot) const override {
    for (int face = 0; face < 6; ++face)
      overlay.signs.push_back({grip(face), Overlay::Symbol::square, ink_of(face / 2, hot == face)});
  }

 private:
  /// It stands off a thin side, so that the two sides of a wall can be told apart.
  [[nodiscard]] glm::dvec3 grip(int handle) const {
    const Face face = all_faces[handle];
    const glm::dvec3 centre = box_.space * glm::dvec4(box_.bounds.centre(), 1);
    return centre + box_.outward(face) * std::max(box_.bounds.size()[axis_of(face)] / 2,
                                                  2 * grab_distance * workspace_.viewpoint.pixel_at(centre));
  }

  const Workspace& workspace_;
  StretchBox box_;
};

}  // namespace

std::optional<int> Gizmo::nearest_handle(int handles, const std::function<double(int)>& distance_to) {
  std::optional<int> nearest;
  double least = grab_distance;
  for (int handle = 0; handle < handles; ++handle) {
    if (const double distance = distance_to(handle); distance < least)
      std::tie(nearest, least) = std::pair(handle, distance);
  }
  return nearest;
}

std::unique_ptr<Gizmo> make_gizmo(const Workspace& workspace, ToolKind kind) {
  const Ids& selection = workspace.document.selection();
  const auto is_free = [&](const std::string& id) {
    return workspace.can_pick(*workspace.document.outline().find(id));
  };
  if (selection.empty() || !std::ranges::all_of(selection, is_free)) return nullptr;
  if (kind == ToolKind::move) return std::make_unique<MoveGizmo>(workspace);
  if (kind == ToolKind::rotate) return std::make_unique<RotateGizmo>(workspace);
  const OutlineEntry& first = *workspace.document.outline().find(*selection.begin());
  if (selection.size() == 1 && first.object->is<DuctObject>()) return make_path_gizmo(workspace, first);
  auto resize = std::make_unique<ResizeGizmo>(workspace);
  return resize->usable() ? std::move(resize) : nullptr;
}

Drag slide_selection(const Workspace& workspace, glm::dvec3 grabbed, const Pointer& pointer) {
  const Sight first = workspace.viewpoint.sight(pointer.at);
  const glm::dvec3 normal = unit(std::abs(first.direction.y) > 0.12 ? 1 : std::abs(first.direction.x) > 0.7 ? 0 : 2);
  const glm::dvec3 start = first.meets(grabbed, normal).value_or(grabbed);
  return moving(workspace, pointer.control, [start, normal](const Sight& sight) {
    const std::optional<glm::dvec3> now = sight.meets(start, normal);
    return now ? std::optional(*now - start) : std::nullopt;
  });
}

glm::dvec3 selection_pivot(const Workspace& workspace) {
  const double voxel_size = workspace.document.level().voxel_size;
  return glm::round(workspace.bounds_of(workspace.document.selection()).centre() / voxel_size) * voxel_size;
}

}  // namespace brickyard::editor
