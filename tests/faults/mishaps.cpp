#include "tests/faults/mishaps.hpp"

#include <atomic>
#include <csignal>
#include <cstring>
#include <thread>

#include <catch2/catch.hpp>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "formats/io/sink.hpp"
#include "formats/io/source.hpp"
#include "tests/fixtures/random_voxels.hpp"

namespace brickyard::test {
namespace {

/// It is shared with the worker, and with the processes that the worker starts.
struct Logbook {
  Mishap mishap;
  pid_t worker = 0;
  std::atomic<int> calls = 0;
  Fault fault{};
  std::array<char, 2048> message{};
};

Logbook* logbook = nullptr;  // Only in a worker.

enum class Blow : std::uint8_t { none, half, whole };

Blow blow_at(FileCall call, std::optional<int> descriptor) {
  struct stat status{};
  if (!logbook || logbook->mishap.after || logbook->mishap.call != call) return Blow::none;
  if (descriptor && (fstat(*descriptor, &status) != 0 || !S_ISREG(status.st_mode))) return Blow::none;
  const Mishap& mishap = logbook->mishap;
  const int number = ++logbook->calls;
  if (number < mishap.nth || (number > mishap.nth && mishap.error != ENOSPC)) return Blow::none;
  if (mishap.signal != 0) kill(-logbook->worker, mishap.signal);
  errno = mishap.error;
  return mishap.error == ENOSPC && number == mishap.nth ? Blow::half : Blow::whole;
}

std::string content_of(const std::filesystem::path& file) { return std::string(text_of(read_file(file).value())); }

}  // namespace

Ending suffer(const Mishap& mishap, const std::function<Result<>()>& work) {
  void* memory = mmap(nullptr, sizeof(Logbook), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  auto* book = new (memory) Logbook{mishap};
  const pid_t worker = fork();
  setpgid(worker, 0);  // Ctrl-C reaches a whole group.
  if (worker == 0) {
    for (const int number : {SIGINT, SIGSEGV, SIGABRT}) std::signal(number, SIG_DFL);
    book->worker = getpid();
    logbook = book;
    const Result<> outcome = work();
    if (!outcome) book->fault = outcome.error().fault;
    if (!outcome) outcome.error().message.copy(book->message.data(), book->message.size() - 1);
    _exit(outcome ? 0 : 1);
  }
  if (mishap.after) {
    std::this_thread::sleep_for(*mishap.after);
    kill(-worker, mishap.signal);
  }
  int status = 0;
  waitpid(worker, &status, 0);
  Ending ending{.struck = book->calls >= mishap.nth, .killed = WIFSIGNALED(status)};
  if (!ending.killed && WEXITSTATUS(status) != 0) ending.error = Error{book->fault, book->message.data()};
  munmap(memory, sizeof(Logbook));
  if (ending.killed) REQUIRE(WTERMSIG(status) == mishap.signal);
  return ending;
}

void put_through(const Ordeal& ordeal) {
  const std::string earlier = "the earlier file";
  const auto attempt = [&](const Mishap& mishap) {
    ordeal.prepare();
    REQUIRE(write_file(ordeal.output, bytes_of(earlier)));
    return suffer(mishap, ordeal.work);
  };
  const auto start = std::chrono::steady_clock::now();
  REQUIRE(attempt({}).error.value_or(Error{}).message.empty());
  const auto time = std::chrono::duration_cast<std::chrono::microseconds>(std::chrono::steady_clock::now() - start);
  const std::string right = content_of(ordeal.output);
  REQUIRE(right != earlier);

  const auto survives = [&](const Mishap& mishap) {
    const Ending ending = attempt(mishap);
    const std::string found = content_of(ordeal.output), message = ending.error.value_or(Error{}).message;
    CAPTURE(ordeal.output, mishap.call, mishap.error, mishap.signal, mishap.nth, message);
    CHECK((found == (ending.error ? earlier : right) || (ending.killed && found == earlier)));
    if (ending.error) {
      CHECK(ending.error->fault == Fault::machine);
      CHECK_THAT(message, Catch::Contains(std::strerror(mishap.error)));
    }
    // Only a signal between naming the new file and renaming it can leave it behind.
    const std::filesystem::directory_iterator files(ordeal.output.parent_path());
    if (!ending.killed) CHECK(std::distance(files, {}) == 1);
    if (ending.killed) std::filesystem::remove_all(ordeal.output.parent_path());
    CHECK((!suffer({}, ordeal.work).error && content_of(ordeal.output) == right));
    return ending.struck;
  };
  using enum FileCall;
  for (Mishap mishap :
       {Mishap{read, EIO}, Mishap{write, EIO}, Mishap{write, ENOSPC}, Mishap{sync, EIO}, Mishap{rename, EIO},
        Mishap{write, 0, SIGKILL}, Mishap{sync, 0, SIGINT}, Mishap{rename, 0, SIGKILL}}) {
    for (mishap.nth = 1; survives(mishap);) ++mishap.nth;
    if (mishap.call != read) CHECK(mishap.nth > 1);
  }
  Dice dice(12);
  for (const int signal : {SIGKILL, SIGINT, SIGKILL, SIGINT})
    survives({.signal = signal, .after = time * dice.between(0, 100) / 100});
}

}  // namespace brickyard::test

// These take the place of the C library's.
extern "C" {

using brickyard::test::Blow, brickyard::test::blow_at, brickyard::test::FileCall;

ssize_t pread(int fd, void* buf, size_t nbytes, off_t offset) {
  return blow_at(FileCall::read, fd) == Blow::none ? syscall(SYS_pread64, fd, buf, nbytes, offset) : -1;
}

ssize_t write(int fd, const void* buf, size_t n) {
  const Blow blow = blow_at(FileCall::write, fd);
  return blow == Blow::whole ? -1 : syscall(SYS_write, fd, buf, blow == Blow::half ? n / 2 : n);
}

int fsync(int fd) { return blow_at(FileCall::sync, fd) == Blow::none ? static_cast<int>(syscall(SYS_fsync, fd)) : -1; }

int rename(const char* old, const char* _new) noexcept {
  return blow_at(FileCall::rename, {}) == Blow::none ? renameat(AT_FDCWD, old, AT_FDCWD, _new) : -1;
}
}
