#pragma once

#include <deque>
#include <map>

#include "runtime/world/draft.hpp"
#include "runtime/world/grid.hpp"
#include "runtime/world/job.hpp"
#include "runtime/world/resident_sizes.hpp"
#include "runtime/world/stream_plan.hpp"

namespace brickyard {

enum class PinId : std::uint64_t {};

/// Keeps a grid equal to the part of a ledger that viewers and pins ask for. Jobs plan and read; the calling thread
/// only puts pointers into the grid and takes them out.
class Streamer {
 public:
  Streamer(std::shared_ptr<const Ledger> ledger, Tasks* tasks, std::size_t budget);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] std::size_t resident_chunks() const { return sizes_.chunks(); }
  [[nodiscard]] std::size_t resident_bytes() const { return sizes_.bytes(); }
  /// Of the grid's table and of the index's pages that it holds.
  [[nodiscard]] std::size_t index_bytes() const;
  /// Whether the grid is not yet as it should be.
  [[nodiscard]] bool busy() const;

  void set_viewers(std::vector<Viewer> viewers);
  [[nodiscard]] PinId pin(const VoxelBox& box);
  void unpin(PinId pin);

  /// Moves on to a later ledger. `updates` lead to it, one a chunk.
  void follow(std::shared_ptr<const Ledger> ledger, std::span<const ChunkUpdate> updates, Events& events);
  /// Takes in what the jobs have finished. It does a little even when the deadline has passed.
  void complete(const Deadline& deadline, Events& events);
  void schedule();
  /// Blocks until a job has finished, if any is in flight.
  void wait() const;

 private:
  struct Loaded {
    ChunkCoord at;
    std::size_t place = 0;               // In the plan's order.
    std::shared_ptr<KeptChunk> version;  // Null for the package's.
    Result<std::shared_ptr<const Chunk>> chunk;
    std::size_t bytes = 0;
  };

  static std::vector<Loaded> read(const Ledger& ledger, std::vector<Loaded> chunks);
  [[nodiscard]] bool has_chores() const {
    return !plan_.unwanted.empty() || !leaving_.empty() || !plan_.regions.empty();
  }
  [[nodiscard]] bool listed(RegionCoord at) const;
  void follow(const ChunkUpdate& update, Events& events);
  void adopt(StreamPlan plan);
  void do_chore(Events& events);
  void install(Loaded& loaded, Events& events);
  void put(ChunkCoord at, std::shared_ptr<const Chunk> chunk, std::size_t bytes);
  bool forget(ChunkCoord at);
  void drop(ChunkCoord at, Events& events);
  void keep_to_budget(Events& events);
  void start_plan();
  void start_load();

  std::shared_ptr<const Ledger> ledger_;
  Tasks* tasks_;
  std::size_t budget_;

  Grid grid_;
  ResidentSizes sizes_;
  std::map<RegionCoord, Result<std::shared_ptr<const IndexPage>>> regions_;
  std::vector<RegionCoord> leaving_;  // Unlisted once their chunks are dropped.

  std::vector<Viewer> viewers_, planned_for_;
  std::map<PinId, VoxelBox> pins_;
  std::uint64_t pins_made_ = 0;
  bool outdated_ = false;
  Job<StreamPlan> planning_;
  StreamPlan plan_;       // Less the regions that are listed, and the chunks that are dropped or past the budget.
  std::size_t next_ = 0;  // Of those that are missing.
  std::deque<Job<std::vector<Loaded>>> loads_;
  std::vector<std::shared_ptr<const void>> spent_;  // For a task to free, which takes longer than all else here.
};

}  // namespace brickyard
