#include "bake/compose/chunk_spool.hpp"

namespace brickyard {

Result<Blob> ChunkSpool::put(ByteView frame) {
  const std::scoped_lock lock(mutex_);
  if (latest_.size() > memory_bytes_) {
    BY_CHECK(file_->write(file_bytes_, latest_));
    file_bytes_ += latest_.size();
    latest_.clear();
  }
  const Blob blob{file_bytes_ + latest_.size(), frame.size()};
  latest_.insert(latest_.end(), frame.begin(), frame.end());
  return blob;
}

Result<Bytes> ChunkSpool::get(const Blob& blob) {
  const std::scoped_lock lock(mutex_);
  if (blob.offset >= file_bytes_) {
    const ByteView frame = ByteView(latest_).subspan(blob.offset - file_bytes_, blob.size);
    return Bytes(frame.begin(), frame.end());
  }
  Bytes frame(blob.size);
  BY_CHECK(file_->read(blob.offset, frame));
  return frame;
}

}  // namespace brickyard
