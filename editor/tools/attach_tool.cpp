#include "editor/document/arrange.hpp"
#include "editor/tools/makers.hpp"
#include "editor/tools/scenery.hpp"

namespace brickyard::editor {
namespace {

/// A drag from one object to another makes the first follow the second. From the selection, it takes all of that.
class AttachTool final : public Tool {
 public:
  using Tool::Tool;

  void move(const Pointer& pointer) override {
    hovered_ = object_at(workspace_, pointer.at);
    point_ = workspace_.pivot_at(pointer.at);
  }

  void press(const Pointer& pointer) override {
    move(pointer);
    if (hovered_.empty()) return;
    if (!is_selected(*outline().find(hovered_))) workspace_.document.select({hovered_});
    if (pointer.control) return attach_to("");
    start_ = point_;
  }

  void release(const Pointer& /*pointer*/) override {
    if (const OutlineEntry* to = host()) attach_to(to->object->id);
    start_.reset();
  }

  void cancel() override {
    start_.reset();
    hovered_.clear();
  }

  [[nodiscard]] bool in_gesture() const override { return start_.has_value(); }

  void draw(Overlay& overlay) const override {
    if (const OutlineEntry* entry = start_ ? host() : outline().find(hovered_)) {
      overlay.add_box(workspace_.own_bounds(*entry), entry->space, start_ ? Ink::adding : Ink::hovered);
      if (start_) overlay.readout = "Follow " + title_of(*entry->object);
    }
    if (!start_) return;
    overlay.lines.push_back({*start_, point_, Ink::hot});
    overlay.signs.push_back({point_, Overlay::Symbol::arrow, Ink::hot, Behind::shows, *start_});
  }

  [[nodiscard]] std::string hint() const override {
    return start_ ? "Release on the object to follow · Esc: cancel"
                  : "Drag from an object to the one that it should follow · Ctrl+click: stop following";
  }

 private:
  [[nodiscard]] const Outline& outline() const { return workspace_.document.outline(); }
  [[nodiscard]] const Ids& followers() const { return workspace_.document.selection(); }

  /// By itself, or as a member of a group.
  [[nodiscard]] bool is_selected(const OutlineEntry& entry) const {
    return followers().contains(entry.object->id) || (entry.group && is_selected(outline().entries()[*entry.group]));
  }

  /// Nothing can follow what follows it.
  [[nodiscard]] const OutlineEntry* host() const {
    const OutlineEntry* entry = start_ ? outline().find(hovered_) : nullptr;
    return entry && !workspace_.is_under(*entry, followers()) ? entry : nullptr;
  }

  void attach_to(const std::string& id) { workspace_.edit(id.empty() ? "Detach" : "Attach", attach(followers(), id)); }

  std::string hovered_;
  glm::dvec3 point_{0};
  std::optional<glm::dvec3> start_;
};

}  // namespace

std::unique_ptr<Tool> make_attach_tool(Workspace& workspace, ToolKind /*kind*/) {
  return std::make_unique<AttachTool>(workspace);
}

}  // namespace brickyard::editor
