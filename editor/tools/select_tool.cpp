#include "editor/tools/gizmo.hpp"
#include "editor/tools/makers.hpp"
#include "editor/tools/scenery.hpp"

namespace brickyard::editor {
namespace {

/// Pixels. A press that moves less is a click.
constexpr double drag_distance = 4;

bool encloses(const Workspace& workspace, glm::dvec2 low, glm::dvec2 high, const OutlineEntry& entry) {
  const Bounds bounds = workspace.own_bounds(entry);
  bool shows = false;
  for (int index = 0; index < 8; ++index) {
    const glm::dvec3 corner = entry.space * glm::dvec4(bounds.corner(index), 1);
    const std::optional<glm::dvec2> place = workspace.viewpoint.place_of(corner);
    if (!place || glm::clamp(*place, low, high) != *place) return false;
    shows = shows || !workspace.section || !workspace.section->cuts_away(corner);
  }
  return shows;
}

class SelectTool final : public Tool {
 public:
  SelectTool(Workspace& workspace, ToolKind kind) : Tool(workspace), kind_(kind) {}

  void move(const Pointer& pointer) override {
    now_ = pointer.at;
    if (!pressed_) return hover(pointer);
    dragging_ = dragging_ || glm::distance(pointer.at, pressed_->at) >= drag_distance;
    if (!dragging_ || !drag_) return;
    if (const auto step = drag_->step(pointer); step && workspace_.attempt(step->edit)) readout_ = step->readout;
  }

  void press(const Pointer& pointer) override {
    hover(pointer);
    pressed_ = pointer;
    const std::unique_ptr<Gizmo> gizmo = make_gizmo(workspace_, kind_);
    if (hot_) {
      drag_ = gizmo->grab(*hot_, pointer);
    } else if (gizmo && kind_ == ToolKind::move && hovers_selection()) {
      drag_ = slide_selection(workspace_, workspace_.pivot_at(pointer.at), pointer);
    }
  }

  void release(const Pointer& pointer) override {
    if (!pressed_) return;
    if (dragging_ && drag_) {
      workspace_.document.commit(drag_->name);
    } else if (dragging_) {
      choose(enclosed(), pointer);
    } else if (!hot_) {
      choose(hovered_.empty() ? Ids() : Ids{hovered_}, pointer);
    }
    cancel();
  }

  /// The group or the host of what is clicked.
  void double_click(const Pointer& pointer) override {
    hover(pointer);
    const OutlineEntry* entry = workspace_.document.outline().find(hovered_);
    if (entry && entry->parent)
      workspace_.document.select({workspace_.document.outline().id_of(entry->group ? entry->group : entry->parent)});
  }

  void cancel() override {
    workspace_.document.cancel();
    pressed_.reset();
    drag_.reset();
    hot_.reset();
    hovered_.clear();
    readout_.clear();
    dragging_ = false;
  }

  [[nodiscard]] bool in_gesture() const override { return pressed_.has_value(); }

  void draw(Overlay& overlay) const override {
    if (const OutlineEntry* entry = workspace_.document.outline().find(hovered_);
        entry && !dragging_ && !hovers_selection()) {
      overlay.add_box(workspace_.own_bounds(*entry), entry->space, Ink::hovered, Behind::vanishes, 1);
    }
    if (const std::unique_ptr<Gizmo> gizmo = make_gizmo(workspace_, kind_)) gizmo->draw(overlay, hot_);
    if (dragging_ && !drag_) overlay.marquee = {pressed_->at, now_};
    overlay.readout = readout_;
  }

  [[nodiscard]] std::string hint() const override {
    if (dragging_) return drag_ ? "Shift: fine steps · Esc: cancel" : "Release to select all that is wholly inside";
    if (workspace_.document.selection().empty())
      return "Click or drag around to select · Shift: add · Double-click: its group";
    if (!make_gizmo(workspace_, kind_)) return "The selection is locked, hidden or has no size to change";
    if (kind_ == ToolKind::move) return "Drag an arrow or the selection to move it · Ctrl: a copy · Shift+click: add";
    return kind_ == ToolKind::rotate ? "Drag a ring to turn the selection"
                                     : "Drag a square to pull that side, or a duct's end or bend";
  }

 private:
  void hover(const Pointer& pointer) {
    const std::unique_ptr<Gizmo> gizmo = make_gizmo(workspace_, kind_);
    hot_ = gizmo ? gizmo->handle_at(pointer.at) : std::nullopt;
    hovered_ = hot_ ? "" : object_at(workspace_, pointer.at);
  }

  [[nodiscard]] bool hovers_selection() const {
    const OutlineEntry* entry = workspace_.document.outline().find(hovered_);
    return entry && workspace_.is_under(*entry, workspace_.document.selection());
  }

  [[nodiscard]] Ids enclosed() const {
    Ids all, leaders;
    for (const OutlineEntry& entry : workspace_.document.outline().entries()) {
      if (workspace_.can_pick(entry) &&
          encloses(workspace_, glm::min(pressed_->at, now_), glm::max(pressed_->at, now_), entry))
        all.insert(entry.object->id);
    }
    for (const OutlineEntry* entry : workspace_.document.outline().leaders(all)) {
      if (entry->object->on.empty() || !entry->object->is<StrokeObject, PatchObject>())
        leaders.insert(entry->object->id);
    }
    return leaders;
  }

  void choose(const Ids& ids, const Pointer& pointer) {
    Ids selection = pointer.shift || pointer.control ? workspace_.document.selection() : Ids();
    for (const std::string& id : ids) {
      if (!selection.insert(id).second && !dragging_) selection.erase(id);
    }
    workspace_.document.select(std::move(selection));
  }

  ToolKind kind_;
  std::optional<Pointer> pressed_;
  glm::dvec2 now_{0};
  bool dragging_ = false;
  std::optional<Drag> drag_;
  std::optional<int> hot_;
  std::string hovered_, readout_;
};

}  // namespace

std::unique_ptr<Tool> make_select_tool(Workspace& workspace, ToolKind kind) {
  return std::make_unique<SelectTool>(workspace, kind);
}

}  // namespace brickyard::editor
