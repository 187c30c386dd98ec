#pragma once

#include <chrono>
#include <future>
#include <memory>

#include "runtime/world/tasks.hpp"

namespace brickyard {

using Duration = std::chrono::nanoseconds;

class Deadline {
 public:
  explicit Deadline(Duration budget) : budget_(budget) {}

  [[nodiscard]] Duration left() const { return budget_ - (std::chrono::steady_clock::now() - start_); }
  [[nodiscard]] bool passed() const { return left() <= Duration::zero(); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Duration budget_;
};

/// Work in flight, or none. The work owns all that it reads, so a job may be abandoned at any time.
template <class Answer>
class Job {
 public:
  Job() = default;
  /// With no `tasks`, it does the work at once.
  template <class Work>
  Job(Tasks* tasks, Work work) {
    auto promise = std::make_shared<std::promise<Answer>>();
    answer_ = promise->get_future();
    auto task = [promise, work = std::move(work)]() mutable {
      try {
        promise->set_value(work());
      } catch (...) {  // Memory ran out. `take` throws it again, on the thread that can handle it.
        promise->set_exception(std::current_exception());
      }
    };
    tasks ? tasks->run(std::move(task)) : task();
  }

  [[nodiscard]] bool in_flight() const { return answer_.valid(); }
  [[nodiscard]] bool ready() const {
    return in_flight() && answer_.wait_for(Duration::zero()) == std::future_status::ready;
  }
  void wait() const {
    if (in_flight()) answer_.wait();
  }
  /// The answer of a ready job, which is then no longer in flight.
  [[nodiscard]] Answer take() { return answer_.get(); }

 private:
  std::future<Answer> answer_;
};

}  // namespace brickyard
