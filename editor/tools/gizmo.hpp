#pragma once

#include <memory>
#include <optional>
#include <string>

#include "editor/tools/tool.hpp"

namespace brickyard::editor {

/// A drag in progress. It measures from where it began, so it may be asked in any order.
struct Drag {
  struct Step {
    Edit edit;
    std::string readout;
  };

  std::string name;
  /// Nothing where the pointer gives no answer.
  std::function<std::optional<Step>(const Pointer&)> step;
};

/// The handles around the selection, as it is when this is made.
class Gizmo {
 public:
  virtual ~Gizmo() = default;

  [[nodiscard]] virtual std::optional<int> handle_at(glm::dvec2 place) const = 0;
  [[nodiscard]] virtual Drag grab(int handle, const Pointer& pointer) const = 0;
  virtual void draw(Overlay& overlay, std::optional<int> hot) const = 0;

 protected:
  static constexpr double grab_distance = 9;  // Pixels.

  /// The one that is nearest, if that is within `grab_distance`.
  [[nodiscard]] static std::optional<int> nearest_handle(int handles, const std::function<double(int)>& distance_to);
};

/// Null if the selection has none of that kind, which is move, rotate or resize.
[[nodiscard]] std::unique_ptr<Gizmo> make_gizmo(const Workspace& workspace, ToolKind kind);

/// A handle at each point of a duct.
[[nodiscard]] std::unique_ptr<Gizmo> make_path_gizmo(const Workspace& workspace, const OutlineEntry& duct);

/// Moves the selection in the level plane through a point, or in the picture's if that is seen edge on.
[[nodiscard]] Drag slide_selection(const Workspace& workspace, glm::dvec3 grabbed, const Pointer& pointer);

/// The point that the selection turns about. It is a corner of voxels, so a quarter turn keeps things on the grid.
[[nodiscard]] glm::dvec3 selection_pivot(const Workspace& workspace);

}  // namespace brickyard::editor
