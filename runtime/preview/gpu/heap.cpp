#include "runtime/preview/gpu/heap.hpp"

#include "runtime/preview/layout.hpp"

namespace brickyard::preview {
namespace {

constexpr std::size_t word_bytes = 4, first_words = std::size_t{1} << 18;

}  // namespace

Pages::~Pages() {
  if (heap_) heap_->give_back(*this);
}

void Pages::write(std::uint32_t offset, std::span<const std::byte> bytes) const {
  heap_->queue_.write(heap_->buffer_, (address_ + offset) * word_bytes, bytes);
}

void Pages::swap(Pages& other) noexcept {
  std::swap(heap_, other.heap_);
  std::swap(address_, other.address_);
  std::swap(size_, other.size_);
  std::swap(batch_, other.batch_);
}

Heap::Heap(Queue& queue, std::size_t byte_limit)
    : queue_(queue),
      limit_(std::min<std::size_t>(byte_limit, queue.device().properties().limits.maxStorageBufferRange) / word_bytes /
             layout::page_words * layout::page_words) {}

std::optional<Pages> Heap::take(std::size_t words) {
  if (words > limit_) return std::nullopt;
  const auto size =
      static_cast<std::uint32_t>((words + layout::page_words - 1) / layout::page_words * layout::page_words);
  auto gap = gaps_by_size_.lower_bound({size, 0});
  if (gap == gaps_by_size_.end() && grow(size)) gap = gaps_by_size_.lower_bound({size, 0});
  if (gap == gaps_by_size_.end()) return std::nullopt;
  const auto [room, address] = *gap;
  remove_gap(address, room);
  if (room > size) add_gap(address + size, room - size);
  used_ += size;
  Pages pages;
  pages.heap_ = this;
  pages.address_ = address;
  pages.size_ = size;
  pages.batch_ = queue_.batch();
  return pages;
}

bool Heap::grow(std::size_t words) {
  const std::size_t had = buffer_.bytes / word_bytes,
                    wanted = std::min(limit_, std::max({2 * had, had + words, first_words}));
  if (wanted == had) return false;
  Result<Buffer> larger = Buffer::make(queue_.device(), wanted * word_bytes);
  if (!larger) {
    limit_ = had;
    return false;
  }
  if (had > 0 && !queue_.run([&](const Commands& commands) { commands.copy(buffer_, *larger, buffer_.bytes); })) {
    return false;
  }
  buffer_ = *std::move(larger);
  add_gap(static_cast<std::uint32_t>(had), static_cast<std::uint32_t>(wanted - had));
  return true;
}

void Heap::give_back(const Pages& pages) {
  // A write that still waits would race with the next owner's. The queue keeps a failure for its next run.
  if (pages.batch_ == queue_.batch()) std::ignore = queue_.flush();
  used_ -= pages.size_;
  add_gap(pages.address_, pages.size_);
}

void Heap::add_gap(std::uint32_t address, std::uint32_t size) {
  if (const auto after = gaps_.find(address + size); after != gaps_.end()) {
    size += after->second;
    remove_gap(after->first, after->second);
  }
  if (auto before = gaps_.lower_bound(address); before != gaps_.begin()) {
    if (const auto [start, length] = *--before; start + length == address) {
      remove_gap(start, length);
      address = start;
      size += length;
    }
  }
  gaps_.emplace(address, size);
  gaps_by_size_.emplace(size, address);
}

void Heap::remove_gap(std::uint32_t address, std::uint32_t size) {
  gaps_.erase(address);
  gaps_by_size_.erase({size, address});
}

}  // namespace brickyard::preview
