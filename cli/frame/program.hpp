#pragma once

#include <string>
#include <vector>

#include "cli/frame/command.hpp"

namespace brickyard::cli {

/// Runs the command that `words` ask for, and reports whatever goes wrong. The program's name is not among them.
[[nodiscard]] Status run(const Commands& commands, std::vector<std::string> words, Console& console);

/// An exception that nothing can catch, as when one of TBB's threads cannot start another, then ends the process with a
/// message and the status 3. The console must last as long.
void report_stray_exceptions(Console& console);

[[nodiscard]] Status status_of(const Error& error);

}  // namespace brickyard::cli
