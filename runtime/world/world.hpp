#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "runtime/world/rules.hpp"
#include "runtime/world/streamer.hpp"

namespace brickyard {

/// None of these changes what commands do, only when.
struct WorldSettings {
  /// Runs the jobs, and outlasts the world. With none, `update` runs them itself, and so waits for the disk.
  Tasks* tasks = nullptr;
  /// Past this many bytes of resident chunks, the farthest are left out. Pinned ones always load.
  std::size_t resident_budget = std::size_t{512} << 20;
  /// Past this many bytes of changed chunks, the oldest are compressed and paged out.
  std::size_t changed_budget = std::size_t{64} << 20;
  /// A job of commands hands back what it has after this long, so that a long queue shows progress.
  Duration batch_time = std::chrono::milliseconds(8);
};

struct MemoryUse {
  std::size_t resident_chunks = 0;
  std::size_t resident_bytes = 0;
  std::size_t index_bytes = 0;    ///< The grid's table, and the index and support graph of its regions.
  std::size_t changed_bytes = 0;  ///< Changed chunks that are not paged out, resident or not.
  std::size_t debris_bytes = 0;
};

/// A level in play. One thread at a time calls it. Jobs read states and chunks that never change, so nothing is
/// ever written under a reader:
///
///     World world(WorldState(package), {.tasks = &pool});
///     world.set_viewers({{eye, 60}});
///     world.submit(shot);
///     const Events& events = world.update(2ms);
class World {
 public:
  explicit World(WorldState state, const WorldSettings& settings = {});

  [[nodiscard]] const Catalog& catalog() const { return state_->ledger.package().catalog(); }
  /// The resident chunks, until the next frame. A copy is cheap, and serves a job for as long as it likes.
  [[nodiscard]] const Grid& grid() const { return streamer_.grid(); }
  /// The whole world as of this frame. It never changes, so any thread may hash or save it while the game goes on.
  [[nodiscard]] const std::shared_ptr<const WorldState>& state() const { return state_; }
  [[nodiscard]] MemoryUse memory() const;
  /// Whether commands wait, or chunks have yet to be loaded, dropped or paged out.
  [[nodiscard]] bool busy() const;

  /// Replaces all viewers. One that is not finite is refused.
  Result<> set_viewers(std::vector<Viewer> viewers);
  /// Keeps the chunks of a box resident, whatever the viewers and the budget.
  [[nodiscard]] PinId pin(const VoxelBox& box) { return streamer_.pin(box); }
  void unpin(PinId pin) { streamer_.unpin(pin); }
  /// Queues a command, unless it is malformed. A later frame has its outcome.
  Result<CommandId> submit(Command command);
  /// Whether commands or an amendment have yet to show.
  [[nodiscard]] bool changing() const { return !queue_.empty() || batch_.in_flight(); }
  /// Has the next frame show a state that was made from this frame's by other means than commands, as a repair is.
  /// The world is not `changing`.
  void amend(WorldState state, Effects effects);

  /// One frame: completes the jobs that have finished, mutates the grid, and schedules the next jobs. It stops taking
  /// on work once `budget` is spent. The events last until the next frame.
  const Events& update(Duration budget);
  /// One frame that waits until the world is no longer busy: for tools and loading screens.
  const Events& finish();

 private:
  struct Batch {
    std::shared_ptr<const WorldState> state;
    Effects effects;
  };

  static Batch run_batch(const Rules& rules, WorldState state, std::span<const Command> commands, Duration time);
  [[nodiscard]] std::shared_ptr<const Ledger> ledger() const { return {state_, &state_->ledger}; }
  [[nodiscard]] bool must_page() const;
  void complete(const Deadline& deadline);
  void take_in(Batch batch);
  void schedule(Duration batch_time);
  const Events& close_frame();

  WorldSettings settings_;
  std::shared_ptr<const WorldState> state_;
  std::shared_ptr<const Rules> rules_;
  Streamer streamer_;
  std::deque<Command> queue_;  // Those of the batch in flight come first.
  Job<Batch> batch_;
  Job<Result<>> paging_;
  Events events_;
};

}  // namespace brickyard
