#pragma once

#include "runtime/world/grid.hpp"

namespace brickyard::preview {

/// A copy of the grid in which each voxel that reaches no anchor has `layout::floating_plane` for its crack plane.
/// What touches a chunk that is not resident counts as held, and fluids and billboards hold nothing.
[[nodiscard]] Grid mark_floating(const Grid& grid, const MaterialTable& materials);

}  // namespace brickyard::preview
