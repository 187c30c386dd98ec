#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace brickyard {

/// Where a world runs its jobs. A host implements it over its own task system.
class Tasks {
 public:
  virtual ~Tasks() = default;

  /// Runs `task` once, soon, on any thread. A task may wait for the disk, but never for another task.
  virtual void run(std::function<void()> task) = 0;
  /// How many tasks can run at once.
  [[nodiscard]] virtual int width() const = 0;
};

/// Plain threads with one queue. It runs what is queued before it is destroyed.
class ThreadPool final : public Tasks {
 public:
  explicit ThreadPool(int threads);

  void run(std::function<void()> task) override;
  [[nodiscard]] int width() const override { return static_cast<int>(threads_.size()); }

 private:
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<std::function<void()>> queue_;
  std::vector<std::jthread> threads_;
};

}  // namespace brickyard
