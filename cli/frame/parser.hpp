#pragma once

#include <span>
#include <string>

#include "cli/frame/command.hpp"

namespace brickyard::cli {

/// Hands the words that follow a command's name to its options, and returns the arguments: those that are no option's.
[[nodiscard]] Result<std::vector<std::string>> parse(const Usage& usage, std::span<const std::string> words);

}  // namespace brickyard::cli
