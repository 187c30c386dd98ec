#include "bake/import/isolation/isolated_job.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace brickyard {
namespace {

Error not_started(const std::string& cause) { return {Fault::machine, "cannot start a process to read it: " + cause}; }

/// Starts this program with the socket as its input, no other file, and no signal blocked. Returns an `errno`.
int spawn_self(std::string name, int socket, pid_t& process) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);

  posix_spawnattr_t settings;
  posix_spawnattr_init(&settings);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&settings, &signals);
  for (const int needed : {SIGCHLD, SIGPROF}) sigaddset(&signals, needed);
  posix_spawnattr_setsigdefault(&settings, &signals);
  posix_spawnattr_setflags(&settings, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  const std::array<char*, 2> words{name.data(), nullptr};
  const int error = posix_spawn(&process, "/proc/self/exe", &files, &settings, words.data(), environ);
  posix_spawnattr_destroy(&settings);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

Error error_of(WorkEnd end) {
  switch (end) {
    case WorkEnd::overtime:
      return {Fault::input, "reading it ran past the limit of time for a file of its size; it is probably damaged"};
    case WorkEnd::oversize:
      return {Fault::input, "reading it ran past the limit of memory for a file of its size; it is probably damaged"};
    case WorkEnd::starved: return {Fault::machine, "there is not enough memory to read it"};
    case WorkEnd::killed:
      return {Fault::machine, "the process that read it was stopped from outside; is there enough memory?"};
    default: return {Fault::input, "its reader crashed; it is probably damaged, or has a node that contains itself"};
  }
}

}  // namespace

class IsolatedJob::Server {
 public:
  Server(pid_t process, int socket) : process_(process), socket_(socket) {}
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server() {
    if (process_ != 0) stop();
    close(socket_);
  }

  static Result<std::unique_ptr<Server>> start(const char* name) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
      return fail(not_started(std::generic_category().message(errno)));
    pid_t process = 0;
    const int error = spawn_self(name, ends[1], process);
    close(ends[1]);
    auto server = std::make_unique<Server>(error == 0 ? process : 0, ends[0]);
    if (error != 0) return fail(not_started(std::generic_category().message(error)));
    if (!server->fork_worker()) return fail(not_started("it ended at once"));
    return server;
  }

  /// Whether a fresh process now waits for a request.
  [[nodiscard]] bool fork_worker() const {
    Channel out(socket_, Channel::Direction::send), in(socket_, Channel::Direction::receive);
    char token = 0;
    out.carry(token);
    out.flush();
    in.carry(token);
    return in.ok();
  }

  [[nodiscard]] int socket() const { return socket_; }

  /// Ends it with its worker, and says how the last work ended.
  WorkEnd stop() {
    shutdown(socket_, SHUT_RDWR);
    int status = 0;
    const pid_t process = std::exchange(process_, 0);
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
    return WIFEXITED(status) ? static_cast<WorkEnd>(WEXITSTATUS(status)) : WorkEnd::killed;
  }

 private:
  pid_t process_;  // 0 once it has ended.
  int socket_;
};

IsolatedJob::IsolatedJob(const char* name, IsolatedWork work) : name_(name) {
  if (std::string_view(program_invocation_name) == name) serve(work);
}

IsolatedJob::~IsolatedJob() = default;

Result<std::unique_ptr<IsolatedJob::Server>> IsolatedJob::ready_server() {
  std::unique_ptr<Server> kept;
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    kept = std::move(idle_.back());
    idle_.pop_back();
  }
  if (kept && kept->fork_worker()) return kept;
  return Server::start(name_);
}

Result<> IsolatedJob::run(std::string request, const std::function<void(Channel&)>& receive) {
  BY_TRY(std::unique_ptr<Server> server, ready_server());
  Channel out(server->socket(), Channel::Direction::send), in(server->socket(), Channel::Direction::receive);
  out.carry(request);
  out.flush();
  receive(in);
  if (!in.ok()) return fail(error_of(server->stop()));
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(server));
  return {};
}

}  // namespace brickyard
