#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "editor/tools/overlay.hpp"
#include "editor/tools/workspace.hpp"

namespace brickyard::editor {

/// The mouse, in pixels from the picture's top left, and the keys that are held.
struct Pointer {
  glm::dvec2 at{0};
  bool shift = false, control = false, alt = false;
};

/// Turns the mouse and its main button into edits. A gesture attempts edits as it goes, and commits the last.
class Tool {
 public:
  explicit Tool(Workspace& workspace) : workspace_(workspace) {}
  virtual ~Tool() = default;

  /// With the button up or down. A press or a release comes at the place of the last move.
  virtual void move(const Pointer& pointer) = 0;
  virtual void press(const Pointer& pointer) = 0;
  virtual void release(const Pointer& /*pointer*/) {}
  /// In place of the second press.
  virtual void double_click(const Pointer& pointer) { press(pointer); }
  /// Ends a gesture with what it shows now.
  virtual void confirm() {}
  /// Ends a gesture as if it had not begun, and forgets what the mouse was over.
  virtual void cancel() = 0;
  [[nodiscard]] virtual bool in_gesture() const = 0;

  virtual void draw(Overlay& overlay) const = 0;
  /// What the mouse does now.
  [[nodiscard]] virtual std::string hint() const = 0;

 protected:
  Workspace& workspace_;
};

enum class ToolKind : std::uint8_t {
  move,
  rotate,
  resize,
  attach,
  box,
  room,
  wall,
  stairs,
  ramp,
  cylinder,
  sphere,
  duct,
  door,
  window,
  brush,
  rectangle,
  fill,
  eraser,
  picker,
  add,
  erase,
  recolor,
  anchor_brush,
  anchor_volume,
  light,
  marker,
  dungeon,
  terrain,
  style,
};

/// The ToolOptions that a tool reads.
struct OptionSet {
  bool material = false, mode = false, snap = false, snap_degrees = false, brush_width = false, wall_thickness = false,
       duct_width = false, lined = false, round = false, same_material = false, style = false;
};

struct ToolInfo {
  ToolKind kind;
  std::string_view family, id, name, shortcut;
  OptionSet options;
  std::unique_ptr<Tool> (*make)(Workspace&, ToolKind);
};

/// In the order of ToolKind.
[[nodiscard]] std::span<const ToolInfo> all_tools();
[[nodiscard]] inline const ToolInfo& info_of(ToolKind kind) { return all_tools()[static_cast<std::size_t>(kind)]; }
[[nodiscard]] inline std::unique_ptr<Tool> make_tool(ToolKind kind, Workspace& workspace) {
  return info_of(kind).make(workspace, kind);
}

}  // namespace brickyard::editor
