#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "editor/live/live_baker.hpp"

namespace brickyard::editor {

/// Runs a LiveBaker on a thread of its own. It works on the latest request and skips those before it. While requests
/// keep coming it only sketches them, and while it is idle it watches the files that the level names.
class BakeThread {
 public:
  /// `publish` is called on that thread.
  using Publish = std::function<void(std::shared_ptr<const BakedLevel>)>;

  explicit BakeThread(Publish publish);

  void request(BakeRequest request);
  /// Whether all that was requested is published, findings included.
  [[nodiscard]] bool idle() const;

 private:
  void run(const std::stop_token& stop);
  void work(const BakeRequest& request, const std::stop_token& stop);
  /// Publishes as it goes. False if another request came.
  [[nodiscard]] bool bake_waiting(const std::stop_token& stop);
  [[nodiscard]] bool interrupted(const std::stop_token& stop, std::chrono::milliseconds wait = {});

  Publish publish_;
  LiveBaker baker_;
  mutable std::mutex mutex_;
  std::condition_variable_any wake_;
  std::optional<BakeRequest> request_;
  bool working_ = false;
  std::jthread thread_;
};

}  // namespace brickyard::editor
