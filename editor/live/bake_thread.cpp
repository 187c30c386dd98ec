#include "editor/live/bake_thread.hpp"

#include <chrono>

namespace brickyard::editor {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto watch_period = std::chrono::milliseconds(400);
/// A long bake shows its progress this often. A shorter one shows no half-done state.
constexpr auto publish_period = std::chrono::milliseconds(150);
/// What takes longer with the size of the level waits for such a pause, so that it does not hold up a drag's next move.
constexpr auto editing_pause = std::chrono::milliseconds(50);

bool misses_files(const BakedLevel& baked) {
  return std::ranges::any_of(*baked.findings,
                             [](const Finding& finding) { return finding.rule.starts_with("missing-"); });
}

}  // namespace

BakeThread::BakeThread(Publish publish)
    : publish_(std::move(publish)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void BakeThread::request(BakeRequest request) {
  const std::scoped_lock lock(mutex_);
  request_ = std::move(request);
  wake_.notify_one();
}

bool BakeThread::idle() const {
  const std::scoped_lock lock(mutex_);
  return !request_ && !working_;
}

bool BakeThread::interrupted(const std::stop_token& stop, std::chrono::milliseconds wait) {
  std::unique_lock lock(mutex_);
  const auto is_asked = [&] { return request_.has_value(); };
  return (wait.count() == 0 ? is_asked() : wake_.wait_for(lock, stop, wait, is_asked)) || stop.stop_requested();
}

void BakeThread::run(const std::stop_token& stop) {
  constexpr int watches_per_search = 5;  // A file that was not found has no stamp to watch, so it is looked for again.
  std::optional<BakeRequest> latest;
  for (int watches = 1; !stop.stop_requested(); ++watches) {
    std::unique_lock lock(mutex_);
    working_ = false;
    const bool asked = working_ = wake_.wait_for(lock, stop, watch_period, [&] { return request_.has_value(); });
    if (asked) latest = std::exchange(request_, std::nullopt);
    lock.unlock();
    if (!latest) continue;
    if (asked || baker_.sources_changed() || (watches % watches_per_search == 0 && misses_files(*baker_.snapshot()))) {
      work(*latest, stop);
    }
  }
}

bool BakeThread::bake_waiting(const std::stop_token& stop) {
  do {
    const Clock::time_point until = Clock::now() + publish_period;
    while (baker_.bake(LiveBaker::batch()) != 0 && Clock::now() < until) {
    }
    publish_(baker_.snapshot());
    if (interrupted(stop)) return false;
  } while (baker_.chunks_waiting() != 0);
  return true;
}

void BakeThread::work(const BakeRequest& request, const std::stop_token& stop) {
  const bool is_sketched = baker_.sketch(request);
  if (!is_sketched) baker_.start(request);
  if (!bake_waiting(stop) || interrupted(stop, editing_pause)) return;
  if (is_sketched) {
    baker_.start(request);
    if (!bake_waiting(stop)) return;
  }
  baker_.review([&] { return !interrupted(stop); });
  publish_(baker_.snapshot());
}

}  // namespace brickyard::editor
