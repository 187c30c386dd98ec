#include "editor/document/arrange.hpp"
#include "editor/document/material_edits.hpp"
#include "editor/tools/makers.hpp"
#include "editor/tools/placing.hpp"

namespace brickyard::editor {
namespace {

/// Does all its work at a press: places a light or a marker, or picks a material.
class ClickTool final : public Tool {
 public:
  ClickTool(Workspace& workspace, ToolKind kind) : Tool(workspace), kind_(kind) {}

  void move(const Pointer& pointer) override { spot_ = workspace_.spot_at(pointer.at); }

  void press(const Pointer& pointer) override {
    move(pointer);
    if (kind_ == ToolKind::picker) return pick_material(workspace_, pointer.at);
    if (!spot_) return;
    const FittingChoice fitting = spot_->face == Face::pos_y ? FittingChoice::none : FittingChoice::nearest;
    const LightObject lamp{.color = Color::hex(0xffe2b8), .intensity = 2, .range = 6, .fitting = fitting};
    const ObjectDetails details = kind_ == ToolKind::light ? ObjectDetails(lamp) : MarkerObject{};
    workspace_.edit("Add " + std::string(info_of(kind_).id), add({{.details = details, .position = position()}}));
  }

  void cancel() override { spot_.reset(); }
  [[nodiscard]] bool in_gesture() const override { return false; }

  void draw(Overlay& overlay) const override {
    if (!spot_ || kind_ == ToolKind::picker) return;
    overlay.lines.push_back({snapped_point(workspace_, *spot_), position(), Ink::adding});
    overlay.signs.push_back(
        {position(), kind_ == ToolKind::light ? Overlay::Symbol::light : Overlay::Symbol::marker, Ink::adding});
  }

  [[nodiscard]] std::string hint() const override {
    if (kind_ == ToolKind::picker) return "Click a surface to take its material";
    return kind_ == ToolKind::light
               ? "Click a ceiling or a wall to put a light on it, or a floor to hang one above it"
               : "Click to mark a place for the game · Name it \"player spawn\" to start there in play";
  }

 private:
  [[nodiscard]] glm::dvec3 position() const {
    const double out = kind_ == ToolKind::marker ? 0 : spot_->face == Face::pos_y ? 2 : 0.25;
    return tidy(snapped_point(workspace_, *spot_) + glm::dvec3(normal_of(spot_->face)) * out);
  }

  ToolKind kind_;
  std::optional<Spot> spot_;
};

}  // namespace

std::unique_ptr<Tool> make_click_tool(Workspace& workspace, ToolKind kind) {
  return std::make_unique<ClickTool>(workspace, kind);
}

void pick_material(Workspace& workspace, glm::dvec2 place) {
  const std::optional<Spot> spot = workspace.surface_at(place, *workspace.baked);
  if (!spot) return;
  const std::string& name = workspace.baked->catalog().materials[spot->surface.look().material].name;
  if (has_material(workspace.document.level(), name)) {
    workspace.options.material = name;
  } else {
    workspace.refusal = '"' + name + "\" is a prefab's own material, which this level cannot use";
  }
}

}  // namespace brickyard::editor
