#pragma once

#include <string>
#include <vector>

#include "cli/frame/command.hpp"

namespace brickyard::cli {

/// Runs the command that `words` ask for, and reports whatever goes wrong. The program's name is not among them.
[[nodiscard]] Status run(const Commands& commands, std::vector<std::string> words, Console& console);

[[nodiscard]] Status status_of(const Error& error);

}  // namespace brickyard::cli
