#pragma once

#include "bake/generate/dungeon/plan.hpp"

// The stages that make a plan, in their order. Each has a file of its own.

namespace brickyard::dungeon {

/// Places the start, the stairs and the goal, each far from the last.
[[nodiscard]] std::vector<FloorBrief> plan_world(const DungeonObject& keys, const DungeonGrid& grid);

/// Grows a tree of rooms and doors. Its first room holds the arrival, and one holds the departure.
[[nodiscard]] RoomGraph lay_out_floor(const DungeonObject& keys, const DungeonGrid& grid, const FloorBrief& brief,
                                      int floor);

/// Walls up dead ends as secret rooms, and closes loops with doors and secret walls.
void weave_graph(const DungeonObject& keys, const DungeonGrid& grid, const FloorBrief& brief, RoomGraph& graph);

/// Gives each room its size and shape.
void choose_forms(const DungeonObject& keys, Plan& plan);

void choose_styles(const DungeonObject& keys, Plan& plan);

}  // namespace brickyard::dungeon
