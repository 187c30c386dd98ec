#pragma once

#include <memory>
#include <mutex>

#include "formats/package/container.hpp"
#include "runtime/world/swap.hpp"

namespace brickyard {

/// Holds the frames of baked chunks until they are written: the latest in memory, and the rest in a temporary file.
/// Any thread may use it.
class ChunkSpool {
 public:
  explicit ChunkSpool(std::size_t memory_bytes = std::size_t{1} << 20) : memory_bytes_(memory_bytes) {}

  /// The blob has no checksum.
  [[nodiscard]] Result<Blob> put(ByteView frame);
  [[nodiscard]] Result<Bytes> get(const Blob& blob);

 private:
  std::size_t memory_bytes_;
  std::mutex mutex_;
  std::shared_ptr<Swap> file_ = temporary_swap();
  std::uint64_t file_bytes_ = 0;
  Bytes latest_;
};

}  // namespace brickyard
