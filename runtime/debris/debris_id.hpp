#pragma once

#include <cstdint>

namespace brickyard {

/// A piece's place among all that have detached from its world, from 0. It is the same wherever the commands run.
enum class DebrisId : std::uint64_t {};

}  // namespace brickyard
