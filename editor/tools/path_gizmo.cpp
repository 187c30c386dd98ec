#include <fmt/core.h>

#include "editor/document/arrange.hpp"
#include "editor/tools/gizmo.hpp"

namespace brickyard::editor {
namespace {

/// Moves a point along an axis, and with it the runs on either side that lie across that axis, so that they stay
/// straight. A run that has shrunk to nothing goes.
std::vector<glm::dvec3> pulled_path(std::vector<glm::dvec3> path, std::size_t point, int axis, double by) {
  const double was = path[point][axis];
  std::size_t first = point, last = point;
  while (first > 0 && path[first - 1][axis] == was) --first;
  while (last + 1 < path.size() && path[last + 1][axis] == was) ++last;
  for (std::size_t i = first; i <= last; ++i) path[i][axis] = tidy(was + by);
  path.erase(std::ranges::unique(path).begin(), path.end());
  return path;
}

/// A point goes along whichever of the duct's axes the mouse keeps closest to.
class PathGizmo final : public Gizmo {
 public:
  PathGizmo(const Workspace& workspace, const OutlineEntry& entry)
      : workspace_(workspace),
        id_(entry.object->id),
        space_(entry.space),
        path_(std::get<DuctObject>(entry.object->details).path) {}

  [[nodiscard]] std::optional<int> handle_at(glm::dvec2 place) const override {
    return nearest_handle(static_cast<int>(path_.size()),
                          [&](int point) { return workspace_.viewpoint.distance_to(place, grip(point), grip(point)); });
  }

  [[nodiscard]] Drag grab(int handle, const Pointer& /*first*/) const override {
    return {"Reshape duct", [*this, handle](const Pointer& pointer) { return pull(handle, pointer); }};
  }

  void draw(Overlay& overlay, std::optional<int> hot) const override {
    for (int point = 0; point < std::ssize(path_); ++point) {
      if (point > 0) overlay.lines.push_back({grip(point - 1), grip(point), Ink::selected});
      overlay.signs.push_back({grip(point), Overlay::Symbol::square, hot == point ? Ink::hot : Ink::hovered});
    }
  }

 private:
  [[nodiscard]] glm::dvec3 grip(int point) const { return space_ * glm::dvec4(path_[point], 1); }

  [[nodiscard]] std::optional<Drag::Step> pull(int point, const Pointer& pointer) const {
    const Viewpoint& view = workspace_.viewpoint;
    const double step = pointer.shift ? workspace_.document.level().voxel_size : workspace_.step();
    std::optional<Drag::Step> best;
    double least = HUGE_VAL;
    for (int axis = 0; axis < 3; ++axis) {
      const glm::dvec3 along = space_[axis];
      const std::optional<double> metres = view.sight(pointer.at).along(grip(point), along);
      const double off = metres ? view.distance_to(pointer.at, grip(point), grip(point) + along * *metres) : HUGE_VAL;
      if (off >= least) continue;
      least = off;
      const double by = tidy(std::round(*metres / step) * step) + 0.0;
      const auto reshape = [path = pulled_path(path_, point, axis, by)](LevelObject& object) {
        std::get<DuctObject>(object.details).path = path;
      };
      best = {modify({id_}, reshape), fmt::format("{:g} m along {}", by, "xyz"[axis])};
    }
    return best;
  }

  const Workspace& workspace_;
  std::string id_;
  glm::dmat4 space_;
  std::vector<glm::dvec3> path_;
};

}  // namespace

std::unique_ptr<Gizmo> make_path_gizmo(const Workspace& workspace, const OutlineEntry& duct) {
  return std::make_unique<PathGizmo>(workspace, duct);
}

}  // namespace brickyard::editor
