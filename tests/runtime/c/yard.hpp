#pragma once

#include <brickyard/brickyard.hpp>

#include "formats/io/bytes.hpp"

namespace brickyard::test {

/// A floor whose top is at 5 cm, and on it a wall of 1.6 by 1.6 m whose tiled front is at z = 0.1 m.
const Bytes& yard();
by_world_def yard_def();
/// Cuts loose the upper half of the wall.
inline constexpr by_command cut_wall{.kind = BY_COMMAND_CARVE, .box = {{0, 0.05, 0}, {1.6, 0.85, 0.1}}};

// Each of these throws if a call fails.

/// All within 20 m of the origin is resident.
by::World loaded(const by_world_def& def = yard_def());
/// Submits a command, and waits for all.
by_events run(by_world world, by_command command);
by_hit first_hit(by_world world, by_vec3 from, by_vec3 way, const by_filter& ignore = {});

}  // namespace brickyard::test
