#pragma once

#include <memory>
#include <optional>
#include <string>

#include "editor/document/document.hpp"
#include "editor/live/baked_level.hpp"
#include "editor/tools/viewpoint.hpp"

namespace brickyard::editor {

/// Lengths are metres.
struct ToolOptions {
  std::string material = "brick";
  std::string style = StyleObject().style;
  Mode mode = Mode::add;
  double snap = 0.25, snap_degrees = 15;
  double brush_width = 0.4, wall_thickness = 0.1, duct_width = 0.5;
  bool lined = true;          ///< A room has drywall inside, and a wooden floor.
  bool round = false;         ///< Of a duct.
  bool same_material = true;  ///< A fill stops where the surface's material changes.

  bool operator==(const ToolOptions&) const = default;
};

/// All on the side that `face` points to is cut away.
struct Section {
  Face face = Face::pos_y;
  double offset = 0;  ///< Metres along the face's axis.

  [[nodiscard]] glm::dvec3 normal() const { return normal_of(face); }
  [[nodiscard]] glm::dvec3 point() const { return glm::abs(normal()) * offset; }
  [[nodiscard]] bool cuts_away(glm::dvec3 at) const { return glm::dot(at - point(), normal()) > 0; }
  bool operator==(const Section&) const = default;
};

/// A point of a surface, or of the grid.
struct Spot {
  glm::dvec3 point;
  Face face = Face::pos_y;
  glm::dvec3 normal;                ///< The surface's true one, where its voxels are steps.
  std::optional<VoxelCoord> voxel;  ///< None on the grid.
  HitSurface surface;
  bool is_cut = false;  ///< It is inside something, where the section goes through, and so no face to veneer.
};

/// All that tools read and change.
struct Workspace {
  Document document;
  std::shared_ptr<const BakedLevel> baked = std::make_shared<BakedLevel>();
  Viewpoint viewpoint;
  ToolOptions options;
  std::optional<Section> section;
  Ids hidden, locked;
  std::string refusal;  ///< Why the last edit was not made. Whoever shows it clears it.

  /// These keep a refusal, and say whether the edit was made.
  bool edit(std::string name, const Edit& edit);
  bool attempt(const Edit& edit);

  /// What the picture shows at a place, if the voxels are those of `level`.
  [[nodiscard]] std::optional<Spot> surface_at(glm::dvec2 place, const BakedLevel& level) const;
  /// A surface, or else the grid.
  [[nodiscard]] std::optional<Spot> spot_at(glm::dvec2 place) const;
  /// A spot's point, or else one at the distance of the camera's target.
  [[nodiscard]] glm::dvec3 pivot_at(glm::dvec2 place) const;
  [[nodiscard]] double ground() const { return document.level().ground.value_or(0); }

  /// The snap, which is never finer than a voxel.
  [[nodiscard]] double step() const { return std::max(options.snap, document.level().voxel_size); }
  [[nodiscard]] double snapped(double metres) const { return std::round(metres / step()) * step(); }
  [[nodiscard]] glm::dvec2 snapped(glm::dvec2 place) const { return {snapped(place.x), snapped(place.y)}; }

  /// In the object's own space.
  [[nodiscard]] Bounds own_bounds(const OutlineEntry& entry) const;
  /// In the level's space.
  [[nodiscard]] Bounds bounds_of(const Ids& ids) const;
  /// Whether it, or anything that it follows, is among them.
  [[nodiscard]] bool is_under(const OutlineEntry& entry, const Ids& ids) const;
  [[nodiscard]] bool can_pick(const OutlineEntry& entry) const {
    return !is_under(entry, hidden) && !is_under(entry, locked);
  }
  /// Whether anything is selected, and nothing of that is locked.
  [[nodiscard]] bool can_change_selection() const;
};

/// The `size` of a type that reaches from its origin by one, or null.
[[nodiscard]] glm::dvec3* size_of(ObjectDetails& details);
[[nodiscard]] const glm::dvec3* size_of(const ObjectDetails& details);

}  // namespace brickyard::editor
