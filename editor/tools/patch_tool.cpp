#include "editor/document/arrange.hpp"
#include "editor/tools/makers.hpp"
#include "editor/tools/work_plane.hpp"

namespace brickyard::editor {
namespace {

/// Veneers a dragged rectangle, or the whole flat area that is clicked.
class PatchTool final : public Tool {
 public:
  PatchTool(Workspace& workspace, ToolKind kind) : Tool(workspace), fills_(kind == ToolKind::fill) {}

  void move(const Pointer& pointer) override {
    erases_ = pointer.control;
    if (!pressed_) return hover(pointer);
    const std::optional<glm::dvec2> place = plane_->place_in(workspace_.viewpoint.sight(pointer.at));
    if (place && !fills_) rectangles_ = {rectangle_to(*place)};
    show();
  }

  void press(const Pointer& pointer) override {
    if (pointer.alt) return pick_material(workspace_, pointer.at);
    move(pointer);
    pressed_ = plane_.has_value();
    if (pressed_) show();
  }

  void release(const Pointer& /*pointer*/) override {
    workspace_.document.commit(erases_ ? "Erase veneer" : fills_ ? "Fill veneer" : "Paint veneer");
    cancel();
  }

  void cancel() override {
    workspace_.document.cancel();
    plane_.reset();
    flooded_.reset();
    pressed_ = false;
  }

  [[nodiscard]] bool in_gesture() const override { return pressed_; }

  void draw(Overlay& overlay) const override {
    if (!plane_) return;
    const Ink ink = erases_ ? Ink::removing : Ink::adding;
    for (const glm::dvec4& it : rectangles_) {
      const Bounds box{{it.x, it.y, 0}, {it.x + it.z, it.y + it.w, 0}};
      if (!pressed_) overlay.add_rectangle(box.low, box.high, plane_->space, ink);
      if (!fills_) overlay.add_box(box, plane_->space, ink, Behind::shows);
      if (!fills_ && pressed_) overlay.readout = lengths_text({it.z, it.w});
    }
  }

  [[nodiscard]] std::string hint() const override {
    return std::string(fills_ ? "Click to veneer a flat area" : "Drag a rectangle of veneer") +
           " · Ctrl: erase · Alt+click: pick material";
  }

 private:
  /// From the voxel that was pressed to the one at `place`.
  [[nodiscard]] glm::dvec4 rectangle_to(glm::dvec2 place) const {
    const double voxel = workspace_.document.level().voxel_size;
    const glm::dvec2 low = glm::floor(glm::min(from_, place) / voxel) * voxel;
    const glm::dvec2 size = (glm::floor(glm::max(from_, place) / voxel) + 1.0) * voxel - low;
    return {tidy(low.x), tidy(low.y), tidy(size.x), tidy(size.y)};
  }

  [[nodiscard]] bool is_flooded(const Spot& spot) const {
    if (!plane_ || flooded_ != workspace_.baked || same_material_ != workspace_.options.same_material) return false;
    const glm::dvec2 place = plane_->place_of(spot.point);
    return spot.normal == plane_->normal() && glm::distance(plane_->point(place), spot.point) < 1e-5 &&
           std::ranges::any_of(
               rectangles_,
               [&](const glm::dvec4& it) {
                 return glm::clamp(place, {it.x, it.y}, {it.x + it.z, it.y + it.w}) == place;
               });
  }

  void hover(const Pointer& pointer) {
    const std::optional<Spot> spot = workspace_.surface_at(pointer.at, *workspace_.baked);
    if (spot && fills_ && is_flooded(*spot)) return;
    plane_.reset();
    if (!spot || spot->is_cut) return;
    plane_ = WorkPlane::at(*spot, workspace_, *workspace_.baked);
    from_ = plane_->place_of(spot->point);
    flooded_ = workspace_.baked;
    same_material_ = workspace_.options.same_material;
    rectangles_ = fills_ ? connected_area(*flooded_, *plane_, *spot, same_material_) : std::vector{rectangle_to(from_)};
  }

  void show() {
    // The patch's origin is its first corner, so that its numbers are small and it turns about itself.
    const glm::dvec2 corner(rectangles_.front());
    PatchObject patch{rectangles_, workspace_.document.level().voxel_size * (is_on_grid(plane_->normal()) ? 1 : 2)};
    for (glm::dvec4& it : patch.rectangles) it = {tidy(it.x - corner.x), tidy(it.y - corner.y), it.z, it.w};
    LevelObject made{.details = std::move(patch),
                     .mode = erases_ ? Mode::carve : Mode::add,
                     .material = erases_ ? "" : workspace_.options.material};
    place_on(made, plane_->host, plane_->space * translation({corner, 0}), workspace_.document.outline());
    workspace_.attempt(add_unselected({made}));
  }

  bool fills_, pressed_ = false, erases_ = false, same_material_ = false;
  std::optional<WorkPlane> plane_;
  glm::dvec2 from_{0};
  std::vector<glm::dvec4> rectangles_;
  std::shared_ptr<const BakedLevel> flooded_;  // The voxels that the rectangles were found in.
};

}  // namespace

std::unique_ptr<Tool> make_patch_tool(Workspace& workspace, ToolKind kind) {
  return std::make_unique<PatchTool>(workspace, kind);
}

}  // namespace brickyard::editor
