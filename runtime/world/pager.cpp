#include "runtime/world/pager.hpp"

#include <bit>

namespace brickyard {

std::shared_ptr<const Chunk> shared_chunk(Chunk chunk) { return std::make_unique<Chunk>(std::move(chunk)); }

KeptChunk::~KeptChunk() {
  charge(0);
  if (swapped_) pager_->release(*swapped_);
}

void KeptChunk::charge(std::size_t bytes) { pager_->held_bytes_ += bytes - std::exchange(charged_, bytes); }

Result<PackedChunk> KeptChunk::pack() {
  if (whole_) return pack_chunk(*whole_, pager_->package_->catalog().materials);
  if (!swapped_) return PackedChunk{frame_, *content_};
  BY_TRY(Bytes frame, pager_->fetch(*swapped_));
  return PackedChunk{std::move(frame), *content_};
}

Result<std::shared_ptr<const Chunk>> KeptChunk::load() {
  const std::lock_guard lock(mutex_);
  if (auto chunk = in_use_.lock()) return chunk;
  BY_TRY(const PackedChunk packed, pack());
  BY_TRY(Chunk unpacked, unpack_chunk(packed, pager_->package_->catalog().materials));
  auto chunk = shared_chunk(std::move(unpacked));
  in_use_ = chunk;
  return chunk;
}

Result<PackedChunk> KeptChunk::packed() {
  const std::lock_guard lock(mutex_);
  return pack();
}

Hash KeptChunk::content() {
  const std::lock_guard lock(mutex_);
  if (!content_) content_ = hash_of(encode_chunk(*whole_, pager_->package_->catalog().materials));
  return *content_;
}

Result<> KeptChunk::page_out() {
  const std::lock_guard lock(mutex_);
  BY_TRY(PackedChunk packed, pack());
  frame_ = Bytes(packed.frame.begin(), packed.frame.end());
  content_ = packed.content;
  whole_.reset();
  charge(frame_.size());
  BY_TRY(swapped_, pager_->store(frame_));
  frame_ = Bytes();
  charge(0);
  return {};
}

std::shared_ptr<KeptChunk> Pager::keep(std::shared_ptr<const Chunk> chunk) {
  auto kept = std::make_shared<KeptChunk>(shared_from_this());
  kept->charge(chunk->memory_bytes());
  kept->in_use_ = kept->whole_ = std::move(chunk);
  return enlist(std::move(kept));
}

std::shared_ptr<KeptChunk> Pager::keep(PackedChunk packed) {
  auto kept = std::make_shared<KeptChunk>(shared_from_this());
  kept->charge(packed.frame.size());
  kept->frame_ = std::move(packed.frame);
  kept->content_ = packed.content;
  return enlist(std::move(kept));
}

std::shared_ptr<KeptChunk> Pager::enlist(std::shared_ptr<KeptChunk> chunk) {
  const std::lock_guard lock(mutex_);
  if (by_age_.size() >= next_sweep_) {
    std::erase_if(by_age_, [](const std::weak_ptr<KeptChunk>& version) { return version.expired(); });
    next_sweep_ = 2 * by_age_.size() + 64;
  }
  by_age_.push_back(chunk);
  return chunk;
}

bool Pager::has_candidates() const {
  const std::lock_guard lock(mutex_);
  return !by_age_.empty();
}

Result<> Pager::page_out_oldest() {
  std::shared_ptr<KeptChunk> oldest;
  for (const std::lock_guard lock(mutex_); !oldest && !by_age_.empty(); by_age_.pop_front()) {
    oldest = by_age_.front().lock();
  }
  return oldest ? oldest->page_out() : Result<>();
}

Result<Blob> Pager::store(ByteView frame) {
  Blob blob{.size = frame.size(), .checksum = hash_of(frame)};
  {
    const std::lock_guard lock(mutex_);
    const auto gap = gaps_.extract(std::bit_ceil(blob.size));
    blob.offset = gap ? gap.mapped() : std::exchange(swap_end_, swap_end_ + std::bit_ceil(blob.size));
  }
  const std::lock_guard lock(swap_mutex_);
  if (Result<> written = swap_->write(blob.offset, frame); !written) {
    release(blob);
    return fail(std::move(written).error());
  }
  return blob;
}

Result<Bytes> Pager::fetch(const Blob& blob) {
  Bytes frame(blob.size);
  const std::lock_guard lock(swap_mutex_);
  BY_CHECK(swap_->read(blob.offset, frame));
  if (hash_of(frame) != blob.checksum) return fail(Fault::machine, "a changed chunk came back from the swap altered");
  return frame;
}

void Pager::release(const Blob& blob) {
  const std::lock_guard lock(mutex_);
  gaps_.emplace(std::bit_ceil(blob.size), blob.offset);
}

}  // namespace brickyard
