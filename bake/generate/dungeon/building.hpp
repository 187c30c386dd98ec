#pragma once

#include "bake/generate/dungeon/site.hpp"

// The stages that turn a plan into objects, in their order. Each has a file of its own.

namespace brickyard::dungeon {

/// The rock, with its rooms, corridors and flights. Every hollow rises from a floor, so the rock above it hangs
/// together.
void carve(Site& site);

/// The tunnels behind secret walls, and those walls.
void hide_ways(Site& site);

/// A style for the air of each room, corridor and flight.
void apply_styles(const DungeonObject& keys, Site& site);

/// Doorways, steps and the spawn's stone. They come after the styles, which therefore leave them plain and clear.
void make_openings(Site& site);

/// The goal's altar, and a chest in each secret room.
void place_treasures(Site& site);

void place_lights(Site& site);

/// The markers. Each names the dungeon by `label`.
void place_markers(const std::string& label, Site& site);

/// The air of a corridor's crossing, drawn out to the edge of its cell.
[[nodiscard]] VoxelBox arm_of(const Mouth& mouth, const Site& site);

/// The air above each tread of a flight, from the highest down.
[[nodiscard]] std::vector<VoxelBox> treads_of(const Link& stairs, const Site& site);

/// The voxels of a secret wall, which is one brick thick.
[[nodiscard]] VoxelBox secret_wall_of(const Link& link, const Site& site);

/// The top of what stands on the dais of the goal or of a secret room.
[[nodiscard]] VoxelCoord treasure_of(const Room& room, const Site& site);

}  // namespace brickyard::dungeon
