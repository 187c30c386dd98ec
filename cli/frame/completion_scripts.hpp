#pragma once

#include <string>
#include <vector>

#include "cli/frame/command.hpp"

namespace brickyard::cli {

enum class Shell : std::uint8_t { bash, zsh, fish };

/// Completes commands, options and values. What help calls a value decides what is offered for it: the words of "a|b",
/// folders for DIR, files for an argument and for a name with FILE, OUT or an extension in it, and else nothing.
[[nodiscard]] std::string completion_script(Shell shell, std::vector<Usage> usages);

}  // namespace brickyard::cli
