#pragma once

#include "runtime/c/boundary.hpp"
#include "runtime/world/command.hpp"

namespace brickyard::c {

/// A valid command in metres, without its occluders.
[[nodiscard]] by_command command_view(const Command& command, double voxel_size);

}  // namespace brickyard::c
