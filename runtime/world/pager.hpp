#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "formats/package/package.hpp"
#include "runtime/world/swap.hpp"

namespace brickyard {

class Pager;

/// A chunk on the heap apart from its count, so that a weak pointer to it holds none of its memory.
[[nodiscard]] std::shared_ptr<const Chunk> shared_chunk(Chunk chunk);

/// One version of a changed chunk. Its voxels never change; they lie in memory, compressed or in the swap. Any thread
/// may call it, and every call may wait for the disk.
class KeptChunk {
 public:
  explicit KeptChunk(std::shared_ptr<Pager> pager) : pager_(std::move(pager)) {}
  KeptChunk(const KeptChunk&) = delete;
  KeptChunk& operator=(const KeptChunk&) = delete;
  ~KeptChunk();

  [[nodiscard]] Result<std::shared_ptr<const Chunk>> load();
  [[nodiscard]] Result<PackedChunk> packed();
  /// The hash of its encoded voxels.
  [[nodiscard]] Hash content();

 private:
  friend class Pager;
  Result<> page_out();
  Result<PackedChunk> pack();
  void charge(std::size_t bytes);

  std::shared_ptr<Pager> pager_;
  std::mutex mutex_;
  std::shared_ptr<const Chunk> whole_;  // One of these three holds the voxels.
  Bytes frame_;
  std::optional<Blob> swapped_;
  std::weak_ptr<const Chunk> in_use_;
  std::optional<Hash> content_;
  std::size_t charged_ = 0;
};

/// Keeps the changed chunks of a world, and moves the oldest to the swap. Any thread may call it.
class Pager : public std::enable_shared_from_this<Pager> {
 public:
  Pager(std::shared_ptr<const Package> package, std::shared_ptr<Swap> swap)
      : package_(std::move(package)), swap_(std::move(swap)) {}

  [[nodiscard]] std::shared_ptr<KeptChunk> keep(std::shared_ptr<const Chunk> chunk);
  [[nodiscard]] std::shared_ptr<KeptChunk> keep(PackedChunk packed);
  /// Pages out the chunk that has gone longest without a change. If the swap fails, it stays in memory, compressed.
  [[nodiscard]] Result<> page_out_oldest();

  /// The memory of the chunks that are not paged out.
  [[nodiscard]] std::size_t held_bytes() const { return held_bytes_; }
  /// Whether any chunk has yet to be offered to the swap.
  [[nodiscard]] bool has_candidates() const;

 private:
  friend class KeptChunk;
  std::shared_ptr<KeptChunk> enlist(std::shared_ptr<KeptChunk> chunk);
  Result<Blob> store(ByteView frame);
  Result<Bytes> fetch(const Blob& blob);
  void release(const Blob& blob);

  std::shared_ptr<const Package> package_;
  std::atomic<std::size_t> held_bytes_ = 0;

  std::mutex swap_mutex_;
  std::shared_ptr<Swap> swap_;

  mutable std::mutex mutex_;  // Never held across a read or write.
  std::deque<std::weak_ptr<KeptChunk>> by_age_;
  std::size_t next_sweep_ = 0;
  std::multimap<std::uint64_t, std::uint64_t> gaps_;  // Offsets by size, which is a power of two.
  std::uint64_t swap_end_ = 0;
};

}  // namespace brickyard
