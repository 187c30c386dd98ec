#pragma once

#include <string>
#include <vector>

#include "cli/commands.hpp"

namespace brickyard::test {

struct Answer {
  cli::Status status = cli::Status::done;
  std::string out, messages;
};

/// Runs the command line within this process. Standard output goes to `out`, if that is given.
Answer run_cli(std::vector<std::string> words, const cli::Commands& commands = cli::all_commands(),
               std::FILE* out = nullptr);

}  // namespace brickyard::test
