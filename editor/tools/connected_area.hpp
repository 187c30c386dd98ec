#pragma once

#include <vector>

#include "editor/tools/work_plane.hpp"

namespace brickyard::editor {

inline constexpr int fill_reach = 256;

/// The exposed faces that lie in a surface and join a spot of it, up to `fill_reach` voxels away, as rectangles: x, y,
/// width and height.
[[nodiscard]] std::vector<glm::dvec4> connected_area(const BakedLevel& level, const WorkPlane& surface,
                                                     const Spot& spot, bool same_material);

/// The faces of a spot's material that enclose the air before it. They are found just under its ceiling, where no
/// doorway leads on. There are none for a floor, a ceiling, or a wall out of doors.
[[nodiscard]] std::vector<Spot> walls_around(const BakedLevel& level, const Spot& spot);

}  // namespace brickyard::editor
