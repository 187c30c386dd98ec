#pragma once

#include "formats/scenario/scenario.hpp"
#include "runtime/world/command.hpp"

namespace brickyard {

// The command that playing a step submits. A game that fires through these can record the steps, and replay them.

[[nodiscard]] Result<Command> command_of(const ShootStep& step, double voxel_size);
[[nodiscard]] Result<Command> command_of(const BlastStep& step, double voxel_size);
[[nodiscard]] Result<Command> command_of(const CarveStep& step, double voxel_size);
[[nodiscard]] Result<Command> command_of(const PlaceStep& step, const Catalog& catalog);

/// Refuses a step that cannot be played on this package, in whichever state.
[[nodiscard]] Result<> check_step(const Step& step, const Catalog& catalog);

}  // namespace brickyard
