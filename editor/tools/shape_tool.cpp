#include "editor/document/arrange.hpp"
#include "editor/tools/edge_snap.hpp"
#include "editor/tools/makers.hpp"
#include "formats/io/text.hpp"

namespace brickyard::editor {
namespace {

constexpr double storey_limit = 12, headroom = 2.1;

/// The ceiling over a point, and the floor on top of that, as heights above it.
struct Overhead {
  double ceiling = 0, floor = 0;
};

std::optional<Overhead> overhead_at(const BakedLevel& level, glm::dvec3 point) {
  const double voxel = level.voxel_size();
  const std::optional<double> clear = level.clearance(point + glm::dvec3(0, voxel / 2, 0), {0, 1, 0}, storey_limit);
  if (!clear || *clear < 1) return std::nullopt;
  Overhead overhead{*clear + voxel / 2, *clear + voxel / 2};
  while (overhead.floor < storey_limit && level.solid_at(point + glm::dvec3(0, overhead.floor + voxel / 2, 0)))
    overhead.floor += voxel;
  return overhead;
}

/// Axes with x along a level direction and y up.
glm::dmat4 upright_space(glm::dvec3 origin, glm::dvec3 along) {
  return translation(origin) * glm::dmat4(glm::dmat3(along, {0, 1, 0}, glm::cross(along, {0, 1, 0})));
}

/// A drag gives the footprint. The mouse then gives the height, until a click.
class ShapeTool final : public Tool {
 public:
  ShapeTool(Workspace& workspace, ToolKind kind)
      : Tool(workspace), kind_(kind), usual_height_(kind == ToolKind::room ? 3 : 1) {}

  void move(const Pointer& pointer) override {
    if (phase_ == Phase::idle) return hover(pointer);
    const Sight sight = workspace_.viewpoint.sight(pointer.at);
    if (phase_ == Phase::footprint) {
      if (const auto place = plane_->place_in(sight)) to_ = snap_->snapped(*place);
      crosswise_ = pointer.shift;
      if (kind_ == ToolKind::wall && !pointer.shift) to_ = from_ + main_run();
      if (kind_ == ToolKind::wall || kind_ == ToolKind::stairs)
        overhead_ = overhead_at(*before_, plane_->point((from_ + to_) / 2.0 + 0.01));
      if (kind_ == ToolKind::wall) stop_at_next_wall();
      height_ = first_height_ = fitting_height();
    } else if (const auto now = sight.along(plane_->point(to_), plane_->normal()); now && grip_) {
      height_ = first_height_ + workspace_.snapped(*now - *grip_);
      if (!can_go_inward()) height_ = std::max(height_, workspace_.step());
    }
    show();
  }

  void press(const Pointer& pointer) override {
    if (phase_ == Phase::height) return confirm();
    hover(pointer);
    if (!plane_) return;
    before_ = workspace_.baked;
    phase_ = Phase::footprint;
  }

  void release(const Pointer& pointer) override {
    if (phase_ != Phase::footprint) return;
    if (!workspace_.document.attempting()) {
      if (from_ != to_) workspace_.refusal = "That footprint has no width: drag across the grid's lines, not along one";
      return cancel();
    }
    if (kind_ == ToolKind::wall || kind_ == ToolKind::sphere || overhead_) return confirm();
    grip_ = workspace_.viewpoint.sight(pointer.at).along(plane_->point(to_), plane_->normal());
    phase_ = Phase::height;
  }

  void confirm() override {
    if (phase_ == Phase::height && height_ > 0) usual_height_ = height_;
    workspace_.document.commit("Add " + fold_case(info_of(kind_).name));
    cancel();
  }

  void cancel() override {
    workspace_.document.cancel();
    phase_ = Phase::idle;
    plane_.reset();
    overhead_.reset();
    before_.reset();
  }

  [[nodiscard]] bool in_gesture() const override { return phase_ != Phase::idle; }

  void draw(Overlay& overlay) const override {
    if (!plane_) return;
    const Ink ink = mode() == Mode::carve ? Ink::removing : Ink::adding;
    overlay.signs.push_back({plane_->point(from_), Overlay::Symbol::dot, ink});
    if (phase_ == Phase::idle) return;
    Bounds box;  // On the level's axes, in the inspector's order.
    box.include(extent(), is_on_grid(plane_->normal()) ? plane_->space : glm::dmat4(1));
    if (!is_round() && kind_ != ToolKind::wall) overlay.add_box(extent(), plane_->space, ink);
    overlay.readout = kind_ == ToolKind::sphere ? "radius " + lengths_text({radius()})
                      : is_round()              ? "radius × height " + lengths_text({radius(), std::abs(height_)})
                      : kind_ == ToolKind::wall ? lengths_text({glm::distance(from_, to_), height_})
                                                : lengths_text({box.size().x, box.size().y, box.size().z});
  }

  [[nodiscard]] std::string hint() const override {
    if (phase_ == Phase::height)
      return "Click to keep this height, or first move up or down to change it · Esc: cancel";
    if (kind_ == ToolKind::wall) return "Drag along the floor; the wall reaches the ceiling · Shift: any angle";
    if (kind_ == ToolKind::stairs)
      return "Drag from the foot to the head; indoors they reach the next floor · Shift: along the shorter side";
    if (kind_ == ToolKind::ramp) return "Drag from the low corner to the high one · Shift: rise along the shorter side";
    return is_round() ? "Drag from the centre, on the grid or a surface"
                      : "Drag from corner to corner, on the grid or a surface";
  }

 private:
  enum class Phase : std::uint8_t { idle, footprint, height };

  [[nodiscard]] bool is_round() const { return kind_ == ToolKind::cylinder || kind_ == ToolKind::sphere; }
  [[nodiscard]] bool can_go_inward() const {
    return kind_ == ToolKind::box || kind_ == ToolKind::cylinder || kind_ == ToolKind::anchor_volume;
  }
  [[nodiscard]] Mode mode() const { return info_of(kind_).options.mode ? workspace_.options.mode : Mode::add; }
  [[nodiscard]] double radius() const { return tidy(workspace_.snapped(glm::distance(from_, to_))); }
  [[nodiscard]] Bounds extent() const {
    return {{glm::min(from_, to_), std::min(height_, 0.0)}, {glm::max(from_, to_), std::max(height_, 0.0)}};
  }
  /// The longer side of the drag, or with Shift the shorter.
  [[nodiscard]] glm::dvec2 main_run() const {
    const glm::dvec2 run = to_ - from_;
    return (std::abs(run.x) >= std::abs(run.y)) != crosswise_ ? glm::dvec2(run.x, 0) : glm::dvec2(0, run.y);
  }

  void hover(const Pointer& pointer) {
    plane_.reset();
    const std::optional<Spot> spot = workspace_.spot_at(pointer.at);
    if (!spot) return;
    const double height = spot->face == Face::pos_y ? spot->point.y : workspace_.snapped(spot->point.y);
    plane_ = can_go_inward() || is_round() ? WorkPlane::at(*spot, workspace_, *workspace_.baked)
                                           : WorkPlane::level_at(height);
    from_ = to_ = snap_.emplace(workspace_, *plane_, *spot).snapped(plane_->place_of(spot->point));
  }

  /// Indoors, the end of a drag is often hidden behind a wall. It is looked for under the ceiling, above any doorway.
  void stop_at_next_wall() {
    const double voxel = before_->voxel_size(), length = glm::distance(from_, to_);
    if (length <= voxel) return;
    const glm::dvec2 along = (to_ - from_) / length, start = from_ + along * (voxel / 2);
    const std::optional<Overhead> over_start = overhead_at(*before_, plane_->point(start));
    if (!over_start) return;
    const auto clear = before_->clearance(plane_->point(start, over_start->ceiling - voxel / 2),
                                          plane_->point(to_) - plane_->point(from_), length - voxel);
    if (!clear) return;
    to_ = start + along * *clear;
    overhead_ = over_start;
  }

  /// A wall that ends within a step of another is meant to meet it.
  [[nodiscard]] glm::dvec2 gap_beyond(glm::dvec2 end, glm::dvec2 other) const {
    const double half = before_->voxel_size() / 2;
    const glm::dvec2 along = glm::normalize(end - other);
    const std::optional<double> clear =
        before_->clearance(plane_->point(end - along * half, height_ - half), plane_->point(end) - plane_->point(other),
                           workspace_.step() + 2 * half);
    return along * std::max(0.0, tidy(clear.value_or(0) - half));
  }

  [[nodiscard]] double fitting_height() const {
    if (kind_ == ToolKind::wall) return overhead_ ? overhead_->ceiling : 2.5;
    if (overhead_) return overhead_->floor;
    const double slope = kind_ == ToolKind::stairs ? 0.7 : kind_ == ToolKind::ramp ? 0.4 : 0;
    if (slope > 0) return std::max(workspace_.step(), workspace_.snapped(glm::length(main_run()) * slope));
    return can_go_inward() && (mode() != Mode::add || kind_ == ToolKind::anchor_volume) ? -usual_height_
                                                                                        : usual_height_;
  }

  void show() {
    const glm::dvec2 size = glm::abs(to_ - from_);
    const bool has_area = is_round() || kind_ == ToolKind::wall ? radius() > 0 : size.x * size.y > 0;
    if (!has_area || height_ == 0) return workspace_.document.cancel();
    workspace_.attempt(add(objects()));
  }

  [[nodiscard]] LevelObject object(ObjectDetails details, const glm::dmat4& space) const {
    LevelObject made{.details = std::move(details), .mode = mode()};
    if (made.takes_material() && made.mode != Mode::carve) made.material = workspace_.options.material;
    // What only changes the voxels of another object goes where that one goes.
    const bool follows = made.mode != Mode::add || made.is<AnchorObject>();
    place_on(made, follows ? plane_->host : "", space, workspace_.document.outline());
    return made;
  }

  [[nodiscard]] std::vector<LevelObject> objects() const {
    const auto [space, size] = squared_up(extent(), plane_->space);
    const glm::dvec3 centre = plane_->point(from_, kind_ == ToolKind::cylinder ? std::min(height_, 0.0) : 0);
    const glm::dmat4 standing(glm::dmat3(plane_->space[0], plane_->space[2], -plane_->space[1]));
    switch (kind_) {
      case ToolKind::box: return {object(BoxObject{size}, space)};
      case ToolKind::anchor_volume: return {object(AnchorObject{size}, space)};
      case ToolKind::room: return {object(room(size), space)};
      case ToolKind::sphere: return {object(SphereObject{radius()}, translation(centre))};
      case ToolKind::cylinder:
        return {object(CylinderObject{radius(), tidy(std::abs(height_))}, translation(centre) * standing)};
      case ToolKind::wall: return {wall()};
      default: return slope();
    }
  }

  [[nodiscard]] RoomObject room(glm::dvec3 size) const {
    if (!workspace_.options.lined) return {size, {{0.25}}};
    const double lining = std::min(0.1, std::max(0.05, workspace_.document.level().voxel_size));
    const Layer shell{tidy(0.25 - lining)};
    return {size, {shell, {lining, "drywall"}}, Layers{shell, {lining, "wood"}}};
  }

  [[nodiscard]] LevelObject wall() const {
    const glm::dvec2 start = from_ + gap_beyond(from_, to_), end = to_ + gap_beyond(to_, from_);
    const glm::dvec3 run = plane_->point(end) - plane_->point(start);
    const double thickness = workspace_.options.wall_thickness, voxel = workspace_.document.level().voxel_size;
    const double aside = std::floor(thickness / 2 / voxel + 1e-6) * voxel;
    const auto [space, size] = squared_up({{0, 0, -aside}, {glm::length(run), height_, thickness - aside}},
                                          upright_space(plane_->point(start), glm::normalize(run)));
    LevelObject made = object(BoxObject{size}, space);
    made.name = "wall";
    return made;
  }

  [[nodiscard]] std::vector<LevelObject> slope() const {
    const glm::dvec3 along = glm::normalize(plane_->point(main_run()) - plane_->point({0, 0}));
    const glm::dmat4 turned = upright_space(glm::dvec3(0), along);
    Bounds box;
    box.include(extent(), glm::inverse(turned) * plane_->space);
    const glm::dmat4 space = turned * translation(box.low);
    const glm::dvec3 size = tidy(box.size());
    if (kind_ == ToolKind::ramp) return {object(RampObject{size}, space)};
    LevelObject stairs = object(StairsObject{size}, space);
    if (!overhead_) return {stairs};
    stairs.id = "stairs";
    const double start = workspace_.snapped(std::max(0.0, overhead_->ceiling - headroom) / size.y * size.x);
    return {{.details = BoxObject{tidy({size.x - start, size.y - overhead_->ceiling, size.z})},
             .name = "stairwell",
             .on = stairs.id,
             .mode = Mode::carve,
             .position = tidy({start, overhead_->ceiling, 0})},
            stairs};
  }

  ToolKind kind_;
  double usual_height_;
  Phase phase_ = Phase::idle;
  std::optional<WorkPlane> plane_;
  std::optional<EdgeSnap> snap_;
  std::shared_ptr<const BakedLevel> before_;  // Without the shape that is being drawn.
  glm::dvec2 from_{0}, to_{0};
  double height_ = 0, first_height_ = 0;
  bool crosswise_ = false;
  std::optional<double> grip_;  // Where along the height the mouse was when it began to set it.
  std::optional<Overhead> overhead_;
};

}  // namespace

std::unique_ptr<Tool> make_shape_tool(Workspace& workspace, ToolKind kind) {
  return std::make_unique<ShapeTool>(workspace, kind);
}

}  // namespace brickyard::editor
