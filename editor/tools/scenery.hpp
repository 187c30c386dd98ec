#pragma once

#include <string>

#include "editor/tools/overlay.hpp"
#include "editor/tools/workspace.hpp"

// What the viewport shows beside voxels, whichever tool is in hand.

namespace brickyard::editor {

/// Lines a metre apart, or ten or a hundred from afar.
void draw_grid(const Workspace& workspace, Overlay& overlay);
/// A person of 1.8 m who faces the camera.
void draw_figure(const Viewpoint& viewpoint, glm::dvec3 feet, Overlay& overlay);
/// The signs of lights and markers, and if asked for, the outlines of the selection.
void draw_objects(const Workspace& workspace, bool with_selection, Overlay& overlay);

/// The id of the object that a click would select, or empty.
[[nodiscard]] std::string object_at(const Workspace& workspace, glm::dvec2 place);

}  // namespace brickyard::editor
