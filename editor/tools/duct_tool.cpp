#include "editor/document/arrange.hpp"
#include "editor/tools/makers.hpp"
#include "editor/tools/placing.hpp"

namespace brickyard::editor {
namespace {

/// Each click ends a run. A run follows the axis that the mouse is nearest to, so it can pass through walls.
class DuctTool final : public Tool {
 public:
  using Tool::Tool;

  void move(const Pointer& pointer) override {
    if (path_.empty()) return hover(pointer);
    next_ = end_of_run(pointer.at);
    show();
  }

  void press(const Pointer& pointer) override {
    move(pointer);
    if (next_) path_.push_back(*std::exchange(next_, std::nullopt));
  }

  void double_click(const Pointer& /*pointer*/) override { confirm(); }

  void confirm() override {
    next_.reset();
    show();
    workspace_.document.commit("Add duct");
    cancel();
  }

  void cancel() override {
    workspace_.document.cancel();
    path_.clear();
    next_.reset();
  }

  [[nodiscard]] bool in_gesture() const override { return !path_.empty(); }

  void draw(Overlay& overlay) const override {
    const std::vector<glm::dvec3> all = points();
    for (std::size_t i = 0; i < all.size(); ++i) {
      overlay.signs.push_back({all[i], Overlay::Symbol::dot, Ink::adding});
      if (i > 0) overlay.lines.push_back({all[i - 1], all[i], Ink::adding});
    }
    if (path_.empty()) return;
    for (int axis = 0; axis < 3; ++axis) {
      const glm::dvec3 arm = glm::dmat3(1)[axis] * (60 * workspace_.viewpoint.pixel_at(path_.back()));
      overlay.lines.push_back({path_.back() - arm, path_.back() + arm, static_cast<Ink>(axis)});
    }
    if (next_) overlay.readout = lengths_text({glm::distance(path_.back(), *next_)});
  }

  [[nodiscard]] std::string hint() const override {
    return path_.empty() ? "Click where the duct starts"
                         : "Click at each bend, along an axis · Double-click or Enter: finish · Esc: cancel";
  }

 private:
  void hover(const Pointer& pointer) {
    next_.reset();
    const std::optional<Spot> spot = workspace_.spot_at(pointer.at);
    if (!spot) return;
    foot_ = snapped_point(workspace_, *spot);
    next_ = foot_ + glm::dvec3(normal_of(spot->face)) * (workspace_.options.duct_width / 2);
  }

  [[nodiscard]] std::optional<glm::dvec3> end_of_run(glm::dvec2 place) const {
    const Sight sight = workspace_.viewpoint.sight(place);
    const glm::dvec3 from = path_.back(), last_run = path_.size() > 1 ? from - path_.end()[-2] : glm::dvec3(0);
    std::optional<glm::dvec3> best;
    double least = HUGE_VAL;
    for (int axis = 0; axis < 3; ++axis) {
      const glm::dvec3 along = glm::dmat3(1)[axis];
      const double length = sight.along(from, along).value_or(0);
      const double distance = workspace_.viewpoint.distance_to(place, from, from + along * length);
      if (distance >= least || last_run[axis] * length < 0) continue;
      least = distance;
      best = from + along * workspace_.snapped(length);
    }
    return best && glm::distance(*best, from) > workspace_.options.duct_width / 2 + 1e-6 ? best : std::nullopt;
  }

  /// A duct that runs straight into its first surface, or out of it, starts flush with it.
  [[nodiscard]] std::vector<glm::dvec3> points() const {
    std::vector<glm::dvec3> all = path_;
    if (next_) all.push_back(*next_);
    if (all.size() > 1 && glm::length(glm::cross(all[1] - all[0], all[0] - foot_)) < 1e-9) all[0] = foot_;
    return all;
  }

  void show() {
    const ToolOptions& options = workspace_.options;
    DuctObject duct{points(), glm::dvec2(options.duct_width), std::min(0.05, options.duct_width / 4), options.round};
    if (duct.path.size() < 2) return workspace_.document.cancel();
    const glm::dvec3 origin = duct.path.front();
    for (glm::dvec3& point : duct.path) point = tidy(point - origin);
    workspace_.attempt(add({{.details = std::move(duct), .position = tidy(origin), .material = options.material}}));
  }

  std::vector<glm::dvec3> path_;
  std::optional<glm::dvec3> next_;
  glm::dvec3 foot_{0};  // The point of the surface under the first.
};

}  // namespace

std::unique_ptr<Tool> make_duct_tool(Workspace& workspace, ToolKind /*kind*/) {
  return std::make_unique<DuctTool>(workspace);
}

}  // namespace brickyard::editor
