#include "tests/limits/program.hpp"

#include <array>
#include <fstream>
#include <system_error>

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace brickyard::test {
namespace {

double seconds_in(timeval time) { return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6; }

/// `start` is the part of the shell's line before the program.
ProgramRun run_after(const std::string& start, const std::string& words, const std::filesystem::path& folder) {
  std::string script = R"(cd "$1" && )" + start + R"( "$0" )" + words + " >/dev/null 2>messages.txt";
  std::string shell = "/bin/sh", flag = "-c", place = folder;
  std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("brickyard");
  const std::array<char*, 6> line = {shell.data(), flag.data(), script.data(), program.data(), place.data(), nullptr};
  pid_t process = 0;
  if (const int error = posix_spawn(&process, line[0], nullptr, nullptr, line.data(), environ))
    throw std::system_error(error, std::generic_category(), shell);

  ProgramRun run;
  int ending = 0;
  rusage usage{};
  wait4(process, &ending, 0, &usage);
  run.status = WIFEXITED(ending) ? WEXITSTATUS(ending) : -WTERMSIG(ending);
  run.seconds = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
  std::getline(std::ifstream(folder / "messages.txt"), run.messages, '\0');
  return run;
}

}  // namespace

ProgramRun run_capped(const std::string& words, const std::filesystem::path& folder, int mebibytes, int seconds) {
  const std::string memory = "ulimit -v " + std::to_string(mebibytes * 1024),
                    time = "ulimit -t " + std::to_string(seconds);
  return run_after("ulimit -c 0 && " + memory + " && " + time + " && exec", words, folder);
}

ProgramRun run_measured(const std::string& words, const std::filesystem::path& folder) {
  ProgramRun run = run_after("exec time -q -f %M -o peak.txt", words, folder);
  std::ifstream(folder / "peak.txt") >> run.peak_bytes;
  run.peak_bytes *= 1024;
  return run;
}

}  // namespace brickyard::test
