#include "editor/tools/makers.hpp"

namespace brickyard::editor {

std::span<const ToolInfo> all_tools() {
  using enum ToolKind;
  constexpr OptionSet shape{.material = true, .mode = true, .snap = true}, paint{.material = true, .brush_width = true};
  // clang-format off
  static constexpr std::array<ToolInfo, 29> tools = {{
      {move, "Select", "move", "Select and move", "W", {.snap = true}, make_select_tool},
      {rotate, "Select", "rotate", "Rotate", "E", {.snap_degrees = true}, make_select_tool},
      {resize, "Select", "resize", "Resize", "R", {.snap = true}, make_select_tool},
      {attach, "Select", "attach", "Attach", "Shift+W", {}, make_attach_tool},
      {box, "Build", "box", "Box", "B", shape, make_shape_tool},
      {room, "Build", "room", "Room", "O", {.material = true, .snap = true, .lined = true}, make_shape_tool},
      {wall, "Build", "wall", "Wall", "L", {.material = true, .snap = true, .wall_thickness = true}, make_shape_tool},
      {stairs, "Build", "stairs", "Stairs", "T", {.material = true, .snap = true}, make_shape_tool},
      {ramp, "Build", "ramp", "Ramp", "Shift+T", shape, make_shape_tool},
      {cylinder, "Build", "cylinder", "Cylinder", "C", shape, make_shape_tool},
      {sphere, "Build", "sphere", "Sphere", "Shift+C", shape, make_shape_tool},
      {duct, "Build", "duct", "Duct", "U", {.material = true, .snap = true, .duct_width = true, .round = true}, make_duct_tool},
      {door, "Build", "door", "Doorway", "D", {.snap = true}, make_opening_tool},
      {window, "Build", "window", "Window", "Shift+D", {.snap = true}, make_opening_tool},
      {brush, "Veneer", "brush", "Veneer brush", "V", paint, make_brush_tool},
      {rectangle, "Veneer", "rectangle", "Veneer rectangle", "Shift+V", {.material = true}, make_patch_tool},
      {fill, "Veneer", "fill", "Veneer fill", "G", {.material = true, .same_material = true}, make_patch_tool},
      {eraser, "Veneer", "eraser", "Veneer eraser", "X", {.brush_width = true}, make_brush_tool},
      {picker, "Veneer", "picker", "Pick material", "I", {.material = true}, make_click_tool},
      {add, "Sculpt", "add", "Add voxels", "S", paint, make_brush_tool},
      {erase, "Sculpt", "erase", "Erase voxels", "Shift+S", {.brush_width = true}, make_brush_tool},
      {recolor, "Sculpt", "recolor", "Recolour voxels", "P", paint, make_brush_tool},
      {anchor_brush, "Anchor", "anchor", "Anchor brush", "A", {.brush_width = true}, make_brush_tool},
      {anchor_volume, "Anchor", "anchor-volume", "Anchor volume", "Shift+A", {.snap = true}, make_shape_tool},
      {light, "Place", "light", "Light", "K", {.snap = true}, make_click_tool},
      {marker, "Place", "marker", "Marker", "M", {.snap = true}, make_click_tool},
      {dungeon, "Generate", "dungeon", "Dungeon", "N", {.snap = true}, make_generator_tool},
      {terrain, "Generate", "terrain", "Terrain", "Shift+N", {.snap = true}, make_generator_tool},
      {style, "Generate", "style", "Style", "Y", {.style = true}, make_style_tool},
  }};
  // clang-format on
  return tools;
}

}  // namespace brickyard::editor
