#include <csignal>

#include "cli/commands.hpp"
#include "cli/frame/memory_cap.hpp"
#include "cli/frame/program.hpp"

int main(int count, char** words) {
  // A closed pipe or a file size limit should fail a write, and not end the process in the middle of its work.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  namespace cli = brickyard::cli;
  cli::fit_allocator_to_cap();
  cli::Console console(stdout, stderr);
  cli::report_stray_exceptions(console);
  return static_cast<int>(cli::run(cli::all_commands(), {words + 1, words + count}, console));
}
