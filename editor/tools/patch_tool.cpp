#include "editor/document/arrange.hpp"
#include "editor/tools/connected_area.hpp"
#include "editor/tools/flat_area.hpp"
#include "editor/tools/makers.hpp"

namespace brickyard::editor {
namespace {

constexpr std::size_t walls_limit = 32;

/// Veneers a dragged rectangle, the whole flat area that is clicked, or all the walls of its room.
class PatchTool final : public Tool {
 public:
  PatchTool(Workspace& workspace, ToolKind kind) : Tool(workspace), fills_(kind == ToolKind::fill) {}

  void move(const Pointer& pointer) override {
    erases_ = pointer.control;
    if (!pressed_) return hover(pointer);
    const std::optional<glm::dvec2> place = areas_.front().plane.place_in(workspace_.viewpoint.sight(pointer.at));
    if (place && !fills_) areas_.front().rectangles = {rectangle_to(*place)};
    show();
  }

  void press(const Pointer& pointer) override {
    if (pointer.alt) return pick_material(workspace_, pointer.at);
    move(pointer);
    pressed_ = !areas_.empty();
    if (pressed_) show();
  }

  void release(const Pointer& /*pointer*/) override {
    workspace_.document.commit(erases_ ? "Erase veneer" : fills_ ? "Fill veneer" : "Paint veneer");
    cancel();
  }

  void cancel() override {
    workspace_.document.cancel();
    areas_.clear();
    pressed_ = false;
  }

  [[nodiscard]] bool in_gesture() const override { return pressed_; }

  void draw(Overlay& overlay) const override {
    const Ink ink = erases_ ? Ink::removing : Ink::adding;
    for (const FlatArea& area : areas_) {
      for (const glm::dvec4& it : area.rectangles) {
        const Bounds box{{it.x, it.y, 0}, {it.x + it.z, it.y + it.w, 0}};
        if (!pressed_) overlay.add_rectangle(box.low, box.high, area.plane.space, ink);
        if (!fills_) overlay.add_box(box, area.plane.space, ink, Behind::shows);
        if (!fills_ && pressed_) overlay.readout = lengths_text({it.z, it.w});
      }
    }
  }

  [[nodiscard]] std::string hint() const override {
    return std::string(fills_ ? "Click to veneer a flat area · Shift: all walls of the room"
                              : "Drag a rectangle of veneer") +
           " · Ctrl: erase · Alt+click: pick material";
  }

 private:
  /// What the areas of a fill were found from.
  struct Question {
    std::uint64_t revision = 0;
    bool same_material = false, whole_room = false;
    bool operator==(const Question&) const = default;
  };

  /// From the voxel that was pressed to the one at `place`.
  [[nodiscard]] glm::dvec4 rectangle_to(glm::dvec2 place) const {
    const double voxel = workspace_.document.level().voxel_size;
    const glm::dvec2 low = glm::floor(glm::min(from_, place) / voxel) * voxel;
    const glm::dvec2 size = (glm::floor(glm::max(from_, place) / voxel) + 1.0) * voxel - low;
    return {tidy(low.x), tidy(low.y), tidy(size.x), tidy(size.y)};
  }

  [[nodiscard]] bool is_found(const Spot& spot) const {
    return std::ranges::any_of(areas_, [&](const FlatArea& area) { return area.holds(spot); });
  }

  void flood(const Spot& spot) {
    const WorkPlane plane = WorkPlane::at(spot, workspace_, *workspace_.baked);
    areas_.push_back({plane, connected_area(*workspace_.baked, plane, spot, asked_.same_material)});
  }

  void hover(const Pointer& pointer) {
    const BakedLevel& baked = *workspace_.baked;
    const std::optional<Spot> spot = workspace_.surface_at(pointer.at, baked);
    const Question question{baked.revision, workspace_.options.same_material, pointer.shift};
    if (std::exchange(asked_, question) == question && fills_ && spot && is_found(*spot)) return;
    areas_.clear();
    if (!spot || spot->is_cut) return;
    if (!fills_) {
      const WorkPlane plane = WorkPlane::at(*spot, workspace_, baked);
      from_ = plane.place_of(spot->point);
      areas_ = {{plane, {rectangle_to(from_)}}};
      return;
    }
    flood(*spot);
    for (const Spot& wall : question.whole_room ? walls_around(baked, *spot) : std::vector<Spot>()) {
      if (areas_.size() < walls_limit && !is_found(wall)) flood(wall);
    }
  }

  /// Its origin is its first corner, so that its numbers are small and it turns about itself.
  [[nodiscard]] LevelObject patch_of(const FlatArea& area) const {
    const glm::dvec2 corner(area.rectangles.front());
    PatchObject patch{area.rectangles,
                      workspace_.document.level().voxel_size * (is_on_grid(area.plane.normal()) ? 1 : 2)};
    for (glm::dvec4& it : patch.rectangles) it = {tidy(it.x - corner.x), tidy(it.y - corner.y), it.z, it.w};
    LevelObject made{.details = std::move(patch),
                     .mode = erases_ ? Mode::carve : Mode::add,
                     .material = erases_ ? "" : workspace_.options.material};
    place_on(made, area.plane.host, area.plane.space * translation({corner, 0}), workspace_.document.outline());
    return made;
  }

  void show() {
    std::vector<LevelObject> patches;
    for (const FlatArea& area : areas_) {
      for (const FlatArea& part : area.by_host(workspace_)) patches.push_back(patch_of(part));
    }
    workspace_.attempt(add_unselected(std::move(patches)));
  }

  bool fills_, pressed_ = false, erases_ = false;
  glm::dvec2 from_{0};
  std::vector<FlatArea> areas_;
  Question asked_;
};

}  // namespace

std::unique_ptr<Tool> make_patch_tool(Workspace& workspace, ToolKind kind) {
  return std::make_unique<PatchTool>(workspace, kind);
}

}  // namespace brickyard::editor
