#include "editor/document/arrange.hpp"
#include "editor/tools/makers.hpp"
#include "editor/tools/work_plane.hpp"
#include "formats/io/text.hpp"

namespace brickyard::editor {
namespace {

struct BrushAction {
  Effect effect;
  Mode mode;
  const char* name;
};

BrushAction action_of(ToolKind kind, bool reversed) {
  if (kind == ToolKind::recolor) return {Effect::voxels, Mode::paint, "Recolour"};
  const bool removes = (kind == ToolKind::eraser || kind == ToolKind::erase) != reversed;
  const Mode mode = removes ? Mode::carve : Mode::add;
  if (kind == ToolKind::anchor_brush) return {Effect::anchor, mode, removes ? "Erase anchors" : "Anchor"};
  if (kind == ToolKind::add || kind == ToolKind::erase)
    return {Effect::voxels, mode, removes ? "Erase voxels" : "Add voxels"};
  return {Effect::veneer, mode, removes ? "Erase veneer" : "Paint veneer"};
}

/// A stroke in the level's space, which keeps only the points where it bends.
class Trail {
 public:
  Trail(glm::dvec3 first, const WorkPlane& surface) : host(surface.host), normal(surface.normal()), points{first} {}

  void extend(glm::dvec3 point, double tolerance) {
    if (point == points.back()) return;
    const auto is_passed = [&](glm::dvec3 skipped) {
      const glm::dvec3 from = points.end()[-2], run = point - from;
      const double share = std::clamp(glm::dot(skipped - from, run) / std::max(glm::dot(run, run), 1e-18), 0.0, 1.0);
      return glm::distance(skipped, from + run * share) <= tolerance;
    };
    // A long run would have all its chunks baked again at each move.
    if (!since_bend_.empty() && since_bend_.size() < 24 && std::ranges::all_of(since_bend_, is_passed)) {
      points.back() = point;
    } else {
      since_bend_.clear();
      points.push_back(point);
    }
    since_bend_.push_back(point);
  }

  std::string host;
  glm::dvec3 normal;
  std::vector<glm::dvec3> points;

 private:
  std::vector<glm::dvec3> since_bend_;
};

/// It strokes the voxels as they were at the press, so what it adds or removes does not lead it on. A new stroke starts
/// where the mouse leaves an object, jumps in depth, or takes a veneer round a corner.
class BrushTool final : public Tool {
 public:
  BrushTool(Workspace& workspace, ToolKind kind) : Tool(workspace), kind_(kind), action_(action_of(kind, false)) {}

  void move(const Pointer& pointer) override {
    if (!before_) {
      action_ = action_of(kind_, pointer.control);
      spot_ = touch(pointer.at, *workspace_.baked);
      return;
    }
    const int samples = std::clamp(static_cast<int>(glm::distance(last_, pointer.at) / 3), 1, 200);
    for (int i = 1; i <= samples; ++i) dab(glm::mix(last_, pointer.at, static_cast<double>(i) / samples), i == samples);
    last_ = pointer.at;
    if (!trails_.empty()) workspace_.attempt(add_unselected(strokes()));
  }

  void press(const Pointer& pointer) override {
    if (pointer.alt) return pick_material(workspace_, pointer.at);
    action_ = action_of(kind_, pointer.control);
    before_ = workspace_.baked;
    last_ = pointer.at;
    spot_.reset();
    move(pointer);
  }

  void release(const Pointer& /*pointer*/) override {
    workspace_.document.commit(action_.name);
    before_.reset();
    trails_.clear();
  }

  void cancel() override {
    workspace_.document.cancel();
    release({});
    spot_.reset();
  }

  [[nodiscard]] bool in_gesture() const override { return before_ != nullptr; }

  void draw(Overlay& overlay) const override {
    if (!spot_) return;
    const Ink ink = action_.mode == Mode::carve ? Ink::removing : Ink::adding;
    overlay.add_circle(spot_->point, spot_->normal, radius(), ink);
    if (!before_) overlay.areas.push_back({circle_points(spot_->point, spot_->normal, radius()), ink});
  }

  [[nodiscard]] std::string hint() const override {
    const auto name = [&](bool reversed) { return fold_case(action_of(kind_, reversed).name); };
    const std::string reverse = kind_ == ToolKind::recolor ? "" : " · Ctrl: " + name(true);
    return "Drag: " + name(false) + reverse + " · Alt+click: pick material · [ ]: size";
  }

 private:
  [[nodiscard]] double voxel_size() const { return workspace_.document.level().voxel_size; }
  [[nodiscard]] double radius() const { return tidy(std::max(workspace_.options.brush_width / 2, 0.6 * voxel_size())); }
  [[nodiscard]] bool adds_voxels() const { return action_.effect == Effect::voxels && action_.mode == Mode::add; }

  [[nodiscard]] std::optional<Spot> touch(glm::dvec2 place, const BakedLevel& level) const {
    if (auto spot = workspace_.surface_at(place, level))
      return spot->is_cut && action_.effect == Effect::veneer ? std::nullopt : spot;
    const std::optional<Spot> grid = adds_voxels() ? workspace_.spot_at(place) : std::nullopt;
    if (!grid || !grid->voxel) return grid;
    const std::optional<glm::dvec3> point =
        workspace_.viewpoint.sight(place).meets({0, workspace_.ground(), 0}, {0, 1, 0});
    return point ? std::optional(Spot{*point, Face::pos_y, {0, 1, 0}}) : std::nullopt;
  }

  /// Finding the host may take long in a large mesh, so it is asked only once for each move of the mouse.
  void dab(glm::dvec2 place, bool asks_host) {
    const std::optional<Spot> previous = std::exchange(spot_, touch(place, *before_));
    if (!spot_) return;
    const glm::dvec3 outward(normal_of(spot_->face));
    const glm::dvec3 within = spot_->point / voxel_size() + outward * (adds_voxels() ? 0.5 : -0.5);
    const glm::dvec3 centre = (glm::floor(within) + 0.5) * voxel_size();
    const double longest = std::max(radius(), 3 * voxel_size()) + 12 * workspace_.viewpoint.pixel_at(centre);
    bool goes_on = previous && glm::distance(centre, trails_.back().points.back()) <= longest;
    const auto is_bent = [&](glm::dvec3 normal) {
      return action_.effect == Effect::veneer && glm::dot(normal, trails_.back().normal) < 0.9;
    };
    if (!goes_on || asks_host || is_bent(spot_->normal)) {
      const WorkPlane surface = WorkPlane::at(*spot_, workspace_, *before_);
      goes_on = goes_on && surface.host == trails_.back().host && !is_bent(surface.normal());
      if (!goes_on) trails_.emplace_back(centre, surface);
    }
    trails_.back().extend(centre, std::max(0.3 * voxel_size(), 0.15 * radius()));
  }

  [[nodiscard]] std::vector<LevelObject> strokes() const {
    std::vector<LevelObject> objects;
    for (const Trail& trail : trails_) {
      const glm::dmat4 to_host = glm::inverse(workspace_.document.outline().space_of(trail.host));
      StrokeObject stroke{action_.effect, {}, radius()};
      for (const glm::dvec3& point : trail.points) stroke.path.push_back(tidy(to_host * glm::dvec4(point, 1)));
      if (action_.effect == Effect::veneer) stroke.normal = tidy(to_host * glm::dvec4(trail.normal, 0));
      const bool takes_material = action_.mode != Mode::carve && action_.effect != Effect::anchor;
      objects.push_back({.details = std::move(stroke),
                         .on = trail.host,
                         .mode = action_.mode,
                         .material = takes_material ? workspace_.options.material : ""});
    }
    return objects;
  }

  ToolKind kind_;
  BrushAction action_;
  std::shared_ptr<const BakedLevel> before_;
  std::optional<Spot> spot_;
  glm::dvec2 last_{0};
  std::vector<Trail> trails_;
};

}  // namespace

std::unique_ptr<Tool> make_brush_tool(Workspace& workspace, ToolKind kind) {
  return std::make_unique<BrushTool>(workspace, kind);
}

}  // namespace brickyard::editor
