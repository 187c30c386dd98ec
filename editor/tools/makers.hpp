#pragma once

#include "editor/tools/tool.hpp"

// One for each file of tools. `make_tool` knows which serves which kind.

namespace brickyard::editor {

[[nodiscard]] std::unique_ptr<Tool> make_select_tool(Workspace& workspace, ToolKind kind);
[[nodiscard]] std::unique_ptr<Tool> make_attach_tool(Workspace& workspace, ToolKind kind);
[[nodiscard]] std::unique_ptr<Tool> make_shape_tool(Workspace& workspace, ToolKind kind);
[[nodiscard]] std::unique_ptr<Tool> make_duct_tool(Workspace& workspace, ToolKind kind);
[[nodiscard]] std::unique_ptr<Tool> make_opening_tool(Workspace& workspace, ToolKind kind);
[[nodiscard]] std::unique_ptr<Tool> make_brush_tool(Workspace& workspace, ToolKind kind);
[[nodiscard]] std::unique_ptr<Tool> make_patch_tool(Workspace& workspace, ToolKind kind);
[[nodiscard]] std::unique_ptr<Tool> make_click_tool(Workspace& workspace, ToolKind kind);
[[nodiscard]] std::unique_ptr<Tool> make_generator_tool(Workspace& workspace, ToolKind kind);
[[nodiscard]] std::unique_ptr<Tool> make_style_tool(Workspace& workspace, ToolKind kind);

/// Makes the material that a place shows the current one.
void pick_material(Workspace& workspace, glm::dvec2 place);

}  // namespace brickyard::editor
