#include <csignal>

#include "cli/commands.hpp"
#include "cli/frame/program.hpp"

int main(int count, char** words) {
  // A closed pipe or a file size limit should fail a write, and not end the process in the middle of its work.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  brickyard::cli::Console console(stdout, stderr);
  return static_cast<int>(brickyard::cli::run(brickyard::cli::all_commands(), {words + 1, words + count}, console));
}
