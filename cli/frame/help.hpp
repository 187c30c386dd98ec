#pragma once

#include <span>
#include <string>

#include "cli/frame/command.hpp"

namespace brickyard::cli {

/// Such as "brickyard export PACKAGE -o OUT [options]".
[[nodiscard]] std::string synopsis(const Usage& usage);
[[nodiscard]] std::string command_help(const Usage& usage);
[[nodiscard]] std::string program_help(std::span<const Usage> usages);

}  // namespace brickyard::cli
