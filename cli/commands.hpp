#pragma once

#include "cli/frame/command.hpp"

namespace brickyard::cli {

/// In the order in which help lists them.
[[nodiscard]] Commands all_commands();

}  // namespace brickyard::cli
