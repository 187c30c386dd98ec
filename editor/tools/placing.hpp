#pragma once

#include "editor/tools/workspace.hpp"

namespace brickyard::editor {

/// The nearest point of the snap's grid that lies in the spot's face.
[[nodiscard]] glm::dvec3 snapped_point(const Workspace& workspace, const Spot& spot);

/// Where something that is dropped at a place in the picture goes.
[[nodiscard]] Spot drop_spot(const Workspace& workspace, glm::dvec2 place);

/// Where something goes that is added with no place given: on the floor, in the middle of the picture.
[[nodiscard]] Spot floor_spot(const Workspace& workspace);

/// The corner of voxels nearest to the middle of a box's underside.
[[nodiscard]] glm::dvec3 foot_of(const Bounds& bounds, double voxel_size);

/// How far a copy of the selection goes to stand beside it: along x, or along its wall for what is on one.
[[nodiscard]] glm::dvec3 step_aside(const Workspace& workspace);

/// Within its own bounds, and on the grid if it was.
[[nodiscard]] Edit mirror_selection(const Workspace& workspace, int axis);

/// Groups the selection, and changes no voxel.
[[nodiscard]] Edit group_selection(const Workspace& workspace);

/// Lowers each selected object until it rests on the voxels under it, or on the ground.
[[nodiscard]] Edit drop_to_floor(const Workspace& workspace);

}  // namespace brickyard::editor
