#pragma once

#include <filesystem>
#include <string>

namespace brickyard::test {

/// What `ulimit` allows a run.
struct Caps {
  int mebibytes = 0;  ///< Of addresses. 0 for any.
  int seconds = 0;    ///< Of processor time. 0 for any.
};

struct ProgramRun {
  int status = 0;  ///< Or minus the signal that ended it.
  std::string messages;
  double seconds = 0;     ///< Of processor time.
  double peak_bytes = 0;  ///< Resident.
};

/// Runs the `brickyard` that stands beside this program, in a folder. A shell splits `words`.
[[nodiscard]] ProgramRun run_program(const std::string& words, const std::filesystem::path& folder, Caps caps = {});

}  // namespace brickyard::test
