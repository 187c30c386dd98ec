#include "bake/volume/vdb_program.hpp"

#include <algorithm>
#include <cstring>
#include <filesystem>

#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include "bake/volume/vdb_messages.hpp"

namespace brickyard {
namespace {

tl::unexpected<Error> cannot_run(const std::filesystem::path& program, int error) {
  return fail(Fault::machine, fmt::format("this needs the program {}, which cannot be run: {}", program.string(),
                                          std::strerror(error)));
}

/// Stands in for a pipe, so that neither side ever waits for the other to read.
class MemoryFile {
 public:
  MemoryFile() = default;
  MemoryFile(const MemoryFile&) = delete;
  MemoryFile& operator=(const MemoryFile&) = delete;
  ~MemoryFile() { close(descriptor_); }

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] bool write(ByteView bytes) const { return transfer(pwrite, bytes); }
  [[nodiscard]] Bytes read() const {
    Bytes bytes(std::max<off_t>(lseek(descriptor_, 0, SEEK_END), 0));
    return transfer(pread, std::span(bytes)) ? std::move(bytes) : Bytes();
  }

 private:
  [[nodiscard]] bool transfer(auto call, auto bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
      const ssize_t step = call(descriptor_, bytes.data() + done, bytes.size() - done, static_cast<off_t>(done));
      if (step <= 0) return false;
      done += step;
    }
    return true;
  }

  int descriptor_ = memfd_create("brickyard-vdb", MFD_CLOEXEC);
};

/// `streams` become its standard input, output and error. Returns how it ended, as waitpid tells it.
Result<int> run(const std::filesystem::path& program, std::string job, const std::array<MemoryFile, 3>& streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, streams[stream].descriptor(), stream);
  std::string name = program.string(), threads = std::to_string(tbb::this_task_arena::max_concurrency());
  const std::array<char*, 4> words = {name.data(), job.data(), threads.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawn(&child, name.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return cannot_run(program, error);
  int ending = 0;
  while (waitpid(child, &ending, 0) < 0 && errno == EINTR) {
  }
  return ending;
}

}  // namespace

Result<Bytes> run_vdb_program(VdbJob job, ByteView request) {
  constexpr std::array jobs = {"read", "write", "fill"};
  std::error_code ignored;
  const auto program = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / "brickyard-vdb";
  const std::array<MemoryFile, 3> streams;
  if (!streams[0].write(request)) return cannot_run(program, errno);
  BY_TRY(const int ending, run(program, jobs[static_cast<std::size_t>(job)], streams));
  // Where SIGCHLD is ignored, every ending reads as zero. The answer is written last, and is never empty.
  if (Bytes answer = ending == 0 ? streams[1].read() : Bytes(); !answer.empty()) return answer;

  std::string said(text_of(streams[2].read()));
  while (said.ends_with('\n')) said.pop_back();
  said.erase(0, said.rfind('\n') + 1);                                            // Warnings come before the last line.
  std::ranges::replace_if(said, [](char c) { return c < ' ' || c > '~'; }, '?');  // It may quote a damaged file.
  if (WIFEXITED(ending) && WEXITSTATUS(ending) == vdb_refusal) return bad_input(said);
  if (WIFEXITED(ending)) return fail(Fault::machine, program.string() + " failed: " + said);
  const std::string cause = strsignal(WTERMSIG(ending));
  if (job == VdbJob::read && WTERMSIG(ending) != SIGKILL)
    return bad_input("the file is damaged: it stops OpenVDB (" + cause + ')');
  return fail(Fault::machine, "OpenVDB stopped, perhaps for want of memory (" + cause + ')');
}

}  // namespace brickyard
