#include "editor/document/arrange.hpp"
#include "editor/document/seeds.hpp"
#include "editor/tools/makers.hpp"
#include "editor/tools/work_plane.hpp"

namespace brickyard::editor {
namespace {

struct RoomAir {
  glm::dmat4 space;  ///< Of its corner.
  glm::dvec3 size;

  [[nodiscard]] bool contains(glm::dvec3 point) const {
    return Bounds{glm::dvec3(0), size}.contains(glm::inverse(space) * glm::dvec4(point, 1));
  }
};

/// The room that a spot looks into. Unless a marker outlines it, its walls are sought above any doorway.
std::optional<RoomAir> air_before(const BakedLevel& level, const Spot& spot) {
  constexpr double reach = 50;
  glm::dvec3 from = spot.point + spot.normal * 0.3;
  for (const Marker& marker : level.catalog().markers) {
    const RoomAir room{translation(marker.position) * glm::dmat4(marker.axes), marker.size};
    const auto type = marker.properties.find("type");
    if (type != marker.properties.end() && type->second == Property(std::string("room")) && room.contains(from))
      return room;
  }
  Bounds box{from, from};
  for (const int axis : {1, 0, 2}) {
    const glm::dvec3 way = normal_of(face_of(axis, true));
    const std::optional<double> ahead = level.clearance(from, way, reach), behind = level.clearance(from, -way, reach);
    if (!ahead || !behind || *ahead + *behind == 0) return std::nullopt;
    box.low[axis] = from[axis] - *behind;
    box.high[axis] = from[axis] + *ahead;
    from[axis] = glm::mix(box.low[axis], box.high[axis], axis == 1 ? 0.85 : 0.5);
  }
  return RoomAir{translation(box.low), box.size()};
}

/// A click styles an object, or a room in it. The style that this one has already is replaced.
class StyleTool final : public Tool {
 public:
  using Tool::Tool;

  void move(const Pointer& pointer) override {
    cancel();
    const std::optional<Spot> spot = workspace_.surface_at(pointer.at, *workspace_.baked);
    const OutlineEntry* host =
        spot ? workspace_.document.outline().find(workspace_.baked->maker_of(*spot->voxel, spot->face)) : nullptr;
    if (!host || !workspace_.can_pick(*host)) return;
    if (pointer.shift || host->object->is<DungeonObject>()) {
      room_ = air_before(*workspace_.baked, *spot);
      if (!room_) return;
    }
    host_ = host->object->id;
  }

  void press(const Pointer& pointer) override {
    move(pointer);
    if (host_.empty()) return;
    const Outline& outline = workspace_.document.outline();
    const StyleObject style{workspace_.options.style, room_ ? tidy(room_->size) : glm::dvec3(0), fresh_seed()};
    LevelObject made{.details = style, .on = host_};
    if (room_) place_on(made, host_, room_->space, outline);
    for (const OutlineEntry& entry : outline.entries()) {
      const auto* earlier = std::get_if<StyleObject>(&entry.object->details);
      if (!earlier || entry.object->on != host_ || room_.has_value() == (earlier->size == glm::dvec3(0))) continue;
      if (room_ && !room_->contains(entry.space * glm::dvec4(earlier->size / 2.0, 1))) continue;
      const auto restyle = [&](LevelObject& it) { std::get<StyleObject>(it.details).style = style.style; };
      workspace_.edit("Change style", modify({entry.object->id}, restyle));
      return;
    }
    workspace_.edit("Add style", add({made}));
  }

  void cancel() override {
    host_.clear();
    room_.reset();
  }
  [[nodiscard]] bool in_gesture() const override { return false; }

  void draw(Overlay& overlay) const override {
    const OutlineEntry* host = workspace_.document.outline().find(host_);
    if (room_) return overlay.add_box({glm::dvec3(0), room_->size}, room_->space, Ink::adding);
    if (host) overlay.add_box(workspace_.own_bounds(*host), host->space, Ink::adding);
  }

  [[nodiscard]] std::string hint() const override {
    return "Click an object, or a room of a dungeon, to style it · Shift: the room that the surface looks into";
  }

 private:
  std::string host_;
  std::optional<RoomAir> room_;
};

}  // namespace

std::unique_ptr<Tool> make_style_tool(Workspace& workspace, ToolKind /*kind*/) {
  return std::make_unique<StyleTool>(workspace);
}

}  // namespace brickyard::editor
