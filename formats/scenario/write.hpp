#pragma once

#include <span>
#include <string>

#include "formats/scenario/scenario.hpp"

namespace brickyard {

/// A scenario's file, with a line for each step. Its numbers, which are finite, read back exactly.
[[nodiscard]] std::string scenario_text(std::span<const Step> steps);

}  // namespace brickyard
