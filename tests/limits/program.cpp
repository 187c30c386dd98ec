#include "tests/limits/program.hpp"

#include <array>
#include <fstream>
#include <optional>
#include <system_error>
#include <thread>

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace brickyard::test {
namespace {

/// The peak that `wait4` gives is at least that of the parent, so this is asked while the process lives.
std::optional<double> peak_bytes_of(pid_t process) {
  std::ifstream status("/proc/" + std::to_string(process) + "/status");
  for (std::string word; status >> word;) {
    if (double kibibytes = 0; word == "VmHWM:" && status >> kibibytes) return kibibytes * 1024;
  }
  return std::nullopt;
}

double seconds_in(timeval time) { return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6; }

}  // namespace

ProgramRun run_program(const std::string& words, const std::filesystem::path& folder, Caps caps) {
  std::string script = R"(cd "$1" && ulimit -c 0 && )";
  if (caps.mebibytes != 0) script += "ulimit -v " + std::to_string(caps.mebibytes * 1024) + " && ";
  if (caps.seconds != 0) script += "ulimit -t " + std::to_string(caps.seconds) + " && ";
  script += R"(exec "$0" )" + words + " >/dev/null 2>messages.txt";
  std::string shell = "/bin/sh", flag = "-c", place = folder;
  std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("brickyard");
  const std::array<char*, 6> line = {shell.data(), flag.data(), script.data(), program.data(), place.data(), nullptr};
  pid_t process = 0;
  if (const int error = posix_spawn(&process, line[0], nullptr, nullptr, line.data(), environ))
    throw std::system_error(error, std::generic_category(), shell);

  ProgramRun run;
  int ending = 0;
  rusage usage{};
  while (wait4(process, &ending, WNOHANG, &usage) == 0) {
    run.peak_bytes = peak_bytes_of(process).value_or(run.peak_bytes);
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  run.status = WIFEXITED(ending) ? WEXITSTATUS(ending) : -WTERMSIG(ending);
  run.seconds = seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime);
  std::getline(std::ifstream(folder / "messages.txt"), run.messages, '\0');
  return run;
}

}  // namespace brickyard::test
