#include "bake/import/isolation/server.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <new>

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace brickyard {
namespace {

[[noreturn]] void end_with(WorkEnd end) { _exit(static_cast<int>(end)); }

[[noreturn]] void do_work(IsolatedWork work, char token) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  Channel out(STDIN_FILENO, Channel::Direction::send), in(STDIN_FILENO, Channel::Direction::receive);
  out.carry(token);
  out.flush();
  std::string request;
  in.carry(request);
  if (in.ok()) work(request, out);
  out.flush();
  end_with(WorkEnd::done);
}

/// The worker holds the other end of `lifeline`. It is ended if nobody waits for its answer any more.
WorkEnd wait_for(pid_t worker, int lifeline) {
  std::array<pollfd, 2> watched{{{lifeline, POLLIN, 0}, {STDIN_FILENO, POLLRDHUP, 0}}};
  while (poll(watched.data(), watched.size(), -1) < 0 && errno == EINTR) continue;
  if (watched[1].revents != 0) kill(worker, SIGKILL);
  int status = 0;
  waitpid(worker, &status, 0);
  if (WIFEXITED(status)) return static_cast<WorkEnd>(WEXITSTATUS(status));
  if (WTERMSIG(status) == SIGPROF) return WorkEnd::overtime;
  return WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGTERM ? WorkEnd::killed : WorkEnd::crashed;
}

/// Zero stops it.
void set_processor_timer(double seconds) {
  const auto micro = static_cast<std::int64_t>(seconds * 1e6);
  const itimerval timer{{}, {micro / 1'000'000, micro % 1'000'000}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

std::uint64_t mapped_bytes() {
  std::uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace

void serve(IsolatedWork work) {
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  std::ofstream("/proc/self/oom_score_adj") << 1000;  // Short of memory, the system then ends a worker first.
  for (char token = 0; read(STDIN_FILENO, &token, 1) == 1;) {
    std::array<int, 2> lifeline{};
    const pid_t worker = pipe(lifeline.data()) == 0 ? fork() : -1;
    if (worker < 0) end_with(WorkEnd::killed);
    if (worker == 0) do_work(work, token);
    close(lifeline[1]);
    if (const WorkEnd end = wait_for(worker, lifeline[0]); end != WorkEnd::done) end_with(end);
    close(lifeline[0]);
  }
  end_with(WorkEnd::done);
}

Allowance::Allowance(double seconds, std::uint64_t bytes) {
  rlimit memory{};
  getrlimit(RLIMIT_AS, &memory);
  outer_limit_ = memory.rlim_cur;
  memory.rlim_cur = std::min(outer_limit_, mapped_bytes() + bytes);
  setrlimit(RLIMIT_AS, &memory);
  rlimit data{};
  getrlimit(RLIMIT_DATA, &data);
  // A library would catch the exception, and report it as anything.
  if (memory.rlim_cur < std::min<std::uint64_t>(outer_limit_, data.rlim_cur)) {
    std::set_new_handler([] { end_with(WorkEnd::oversize); });
  } else {
    std::set_new_handler([] { end_with(WorkEnd::starved); });  // The user's own cap is the lower one.
  }
  set_processor_timer(seconds);
}

Allowance::~Allowance() {
  set_processor_timer(0);
  std::set_new_handler(nullptr);
  rlimit memory{};
  getrlimit(RLIMIT_AS, &memory);
  memory.rlim_cur = outer_limit_;
  setrlimit(RLIMIT_AS, &memory);
}

Allowance Allowance::for_file(std::uint64_t bytes) {
  return {10 + 5e-6 * static_cast<double>(bytes), (std::uint64_t{1} << 30) + 300 * bytes};
}

}  // namespace brickyard
