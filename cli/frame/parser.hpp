#pragma once

#include <span>
#include <string>

#include "cli/frame/command.hpp"

namespace brickyard::cli {

/// Hands the words that follow a command's name to its options.
[[nodiscard]] Result<> parse(const Usage& usage, std::span<const std::string> words);

}  // namespace brickyard::cli
