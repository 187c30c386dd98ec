#include "editor/document/arrange.hpp"
#include "editor/tools/makers.hpp"
#include "editor/tools/work_plane.hpp"

namespace brickyard::editor {
namespace {

constexpr double thickness_limit = 3, door_height = 2.1;

/// A carved opening with a frame and a pane in the middle of its depth.
GroupObject glazed(glm::dvec3 size, double voxel_size) {
  const double bar = std::max(0.05, voxel_size), middle = std::floor(size.z / 2 / voxel_size) * voxel_size;
  const auto part = [](const char* name, Mode mode, glm::dvec3 position, glm::dvec3 extent, const char* material) {
    return LevelObject{.details = BoxObject{tidy(extent)},
                       .name = name,
                       .mode = mode,
                       .position = tidy(position),
                       .material = material};
  };
  GroupObject window{{part("opening", Mode::carve, glm::dvec3(0), size, "")}};
  if (std::min(size.x, size.y) < 3 * bar) return window;
  window.objects.push_back(part("frame", Mode::add, {0, 0, middle}, {size.x, size.y, voxel_size}, "wood"));
  window.objects.push_back(
      part("pane", Mode::add, {bar, bar, middle}, {size.x - 2 * bar, size.y - 2 * bar, voxel_size}, "glass"));
  return window;
}

/// A click cuts an opening of the usual size through a wall, and a drag one of any size.
class OpeningTool final : public Tool {
 public:
  OpeningTool(Workspace& workspace, ToolKind kind) : Tool(workspace), is_door_(kind == ToolKind::door) {}

  void move(const Pointer& pointer) override {
    if (!pressed_) return hover(pointer);
    if (const auto place = plane_->place_in(workspace_.viewpoint.sight(pointer.at))) to_ = workspace_.snapped(*place);
    show();
  }

  void press(const Pointer& pointer) override {
    hover(pointer);
    pressed_ = plane_.has_value();
    if (pressed_) show();
  }

  void release(const Pointer& /*pointer*/) override {
    workspace_.document.commit(is_door_ ? "Add doorway" : "Add window");
    cancel();
  }

  void cancel() override {
    workspace_.document.cancel();
    plane_.reset();
    pressed_ = false;
  }

  [[nodiscard]] bool in_gesture() const override { return pressed_; }

  void draw(Overlay& overlay) const override {
    if (!plane_) return;
    const Bounds box = opening();
    overlay.add_box(box, plane_->space, Ink::removing);
    if (!pressed_) overlay.add_rectangle(box.low, box.high, plane_->space, Ink::removing);
    overlay.readout = lengths_text({box.size().x, box.size().y});
  }

  [[nodiscard]] std::string hint() const override {
    return std::string("Click a wall for a ") + (is_door_ ? "doorway" : "window") +
           " of the usual size, or drag one out";
  }

 private:
  void hover(const Pointer& pointer) {
    plane_.reset();
    const std::optional<Spot> spot = workspace_.surface_at(pointer.at, *workspace_.baked);
    if (!spot || spot->is_cut || (is_door_ && std::abs(spot->normal.y) > 0.5)) return;
    plane_ = WorkPlane::at(*spot, workspace_, *workspace_.baked);
    const glm::dvec2 place = plane_->place_of(spot->point);
    from_ = to_ = workspace_.snapped(place);
    measure_wall(place);
  }

  /// Finds how thick the wall is, and the higher of the floors on its two sides.
  void measure_wall(glm::dvec2 place) {
    const double voxel = workspace_.baked->voxel_size();
    const auto is_solid = [&](double depth) { return workspace_.baked->solid_at(plane_->point(place, -depth)); };
    for (depth_ = voxel; depth_ < thickness_limit && is_solid(depth_ + voxel / 2);) depth_ += voxel;
    std::optional<double> drop;
    for (const double out : {1.5 * voxel, -depth_ - 1.5 * voxel}) {
      const std::optional<double> clear =
          workspace_.baked->clearance(plane_->point(place, out), {0, -1, 0}, 2 * door_height);
      if (clear && (!drop || *clear < *drop)) drop = clear;
    }
    floor_ = place.y - drop.value_or(std::clamp(plane_->point(place).y - workspace_.ground(), 0.0, door_height));
  }

  [[nodiscard]] Bounds opening() const {
    glm::dvec2 low = glm::min(from_, to_), high = glm::max(from_, to_);
    const bool dragged = high.x > low.x && (is_door_ || high.y > low.y);
    if (!dragged) std::tie(low, high) = std::pair(from_ - 0.5, from_ + 0.5);
    if (is_door_) {
      high.y = dragged && high.y > floor_ ? high.y : floor_ + door_height;
      low.y = floor_;
    }
    // An oblique wall's steps stand out of its plane.
    const double slack = is_on_grid(plane_->normal()) ? 0 : 2 * workspace_.baked->voxel_size();
    return {{low, -depth_ - slack}, {high, slack}};
  }

  void show() {
    const Bounds box = opening();
    LevelObject made{.name = is_door_ ? "doorway" : "window"};
    glm::dmat4 space = plane_->space * translation(box.low);
    if (is_door_) {
      std::tie(space, std::get<BoxObject>(made.details).size) = squared_up(box, plane_->space);
      made.mode = Mode::carve;
    } else {
      made.details = glazed(box.size(), workspace_.document.level().voxel_size);
    }
    place_on(made, plane_->host, space, workspace_.document.outline());
    workspace_.attempt(add({made}));
  }

  bool is_door_, pressed_ = false;
  std::optional<WorkPlane> plane_;
  glm::dvec2 from_{0}, to_{0};
  double depth_ = 0, floor_ = 0;
};

}  // namespace

std::unique_ptr<Tool> make_opening_tool(Workspace& workspace, ToolKind kind) {
  return std::make_unique<OpeningTool>(workspace, kind);
}

}  // namespace brickyard::editor
