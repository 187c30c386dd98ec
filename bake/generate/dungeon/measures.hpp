#pragma once

// The sizes that several stages must agree on, in centimetres.

namespace brickyard::dungeon {

/// The least rock between a room and the edge of its cells. Twice this holds a brick of the largest voxels.
inline constexpr int least_wall = 100;
/// Of a corridor, and the least of any room's wall.
inline constexpr int low_ceiling = 300;
inline constexpr int corridor_half_width = 130;
/// A doorway is a half circle on upright sides.
inline constexpr int door_half_width = 80, door_sides = 180;
/// The straight wall that a doorway needs to each side of its middle.
inline constexpr int door_clearance = 130;
inline constexpr int pillar_radius = 35;
/// A stepped ceiling rises twice by this.
inline constexpr int ceiling_step = 50;
/// How deep fittings are set into the rock: further than a style cuts.
inline constexpr int footing = 50;

}  // namespace brickyard::dungeon
