#include "runtime/c/hooks.hpp"

#include <algorithm>

namespace brickyard::c {
namespace {

class HookSource final : public Source {
 public:
  HookSource(const by_source& source, std::string name) : source_(source), name_(std::move(name)) {}

  std::string name() const override { return name_; }
  std::uint64_t size() const override { return source_.length; }
  Result<> read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
    if (!source_.read) {
      std::copy_n(static_cast<const std::uint8_t*>(source_.bytes) + offset, into.size(), into.begin());
    } else if (!source_.read(source_.context, offset, into.data(), into.size())) {
      return fail(Fault::machine, name_ + ": the read hook failed at byte " + std::to_string(offset));
    }
    return {};
  }

 private:
  by_source source_;
  std::string name_;
};

/// The host gets tickets to a queue and not the tasks themselves, so a world can end before the host has run them all.
class HookTasks final : public Tasks {
 public:
  explicit HookTasks(const by_world_def& def)
      : enqueue_(def.enqueue), context_(def.context), width_(std::max(static_cast<int>(def.threads), 1)) {}
  ~HookTasks() override {
    std::unique_lock lock(queue_->mutex);
    queue_->tasks.clear();
    queue_->idle.wait(lock, [&] { return queue_->running == 0; });
  }

  void run(std::function<void()> task) override {
    auto ticket = std::make_unique<Ticket>(queue_);
    {
      const std::lock_guard lock(queue_->mutex);
      queue_->tasks.push_back(std::move(task));
    }
    enqueue_(context_, redeem, ticket.release());
  }
  int width() const override { return width_; }

 private:
  struct Queue {
    std::mutex mutex;
    std::condition_variable idle;
    std::deque<std::function<void()>> tasks;
    int running = 0;
  };
  using Ticket = std::shared_ptr<Queue>;

  static void redeem(void* pointer) {
    const std::unique_ptr<Ticket> ticket(static_cast<Ticket*>(pointer));
    Queue& queue = **ticket;
    std::unique_lock lock(queue.mutex);
    if (queue.tasks.empty()) return;
    {
      const std::function<void()> task = std::move(queue.tasks.front());
      queue.tasks.pop_front();
      ++queue.running;
      lock.unlock();
      task();
    }
    lock.lock();
    --queue.running;
    queue.idle.notify_all();
  }

  by_enqueue_fn* enqueue_;
  void* context_;
  int width_;
  Ticket queue_ = std::make_shared<Queue>();
};

}  // namespace

std::filesystem::path path_of(const char* utf8) {
  const std::string_view text = &needed(utf8, "path");
  return std::u8string(text.begin(), text.end());
}

std::shared_ptr<const Source> source_of(const by_source& source, const char* role) {
  check_reserved(source, "def");
  if (!source.read && !source.bytes && source.length > 0)
    refuse(BY_BAD_INPUT, std::string(role) + " has a `length`, and neither `bytes` nor `read`");
  if (source.read || source.bytes) return std::make_shared<HookSource>(source, source.path ? source.path : role);
  if (!source.path) return nullptr;
  if (*source.path == '\0') refuse(BY_BAD_INPUT, std::string(role) + " has an empty `path`");
  return value_of(open_file(path_of(source.path)), BY_NO_FILE);
}

std::unique_ptr<Tasks> tasks_of(const by_world_def& def) {
  require(def.threads <= 256, "threads", "is past the limit of 256");
  if (def.enqueue) return std::make_unique<HookTasks>(def);
  return def.threads == 0 ? nullptr : std::make_unique<ThreadPool>(static_cast<int>(def.threads));
}

}  // namespace brickyard::c
