#pragma once

#include "editor/tools/work_plane.hpp"

namespace brickyard::editor {

/// Rectangles of one plane: x, y, width and height.
struct FlatArea {
  WorkPlane plane;
  std::vector<glm::dvec4> rectangles;

  [[nodiscard]] bool holds(const Spot& spot) const;
  /// Its parts on each of the objects that it covers, as when a facade runs over two storeys. None is empty.
  [[nodiscard]] std::vector<FlatArea> by_host(const Workspace& workspace) const;
};

}  // namespace brickyard::editor
