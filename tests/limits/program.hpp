#pragma once

#include <filesystem>
#include <string>

// Runs the `brickyard` that stands beside this program, in a folder. A shell splits `words`.

namespace brickyard::test {

struct ProgramRun {
  int status = 0;  ///< Or minus the signal that ended it.
  std::string messages;
  double seconds = 0;     ///< Of processor time.
  double peak_bytes = 0;  ///< Resident, if it was measured.
};

/// With so many MiB of addresses, and seconds of processor time.
[[nodiscard]] ProgramRun run_capped(const std::string& words, const std::filesystem::path& folder, int mebibytes,
                                    int seconds);
/// Under GNU time, since the peak that the system tells of a child is at least that of its parent.
[[nodiscard]] ProgramRun run_measured(const std::string& words, const std::filesystem::path& folder);

}  // namespace brickyard::test
