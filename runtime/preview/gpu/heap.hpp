#pragma once

#include <map>
#include <optional>
#include <set>

#include "runtime/preview/gpu/queue.hpp"

namespace brickyard::preview {

class Heap;

/// Consecutive pages of a heap, which go back to it with their owner.
class Pages {
 public:
  Pages() = default;
  Pages(Pages&& other) noexcept { swap(other); }
  Pages& operator=(Pages other) noexcept {
    swap(other);
    return *this;
  }
  ~Pages();

  /// Both are in words.
  [[nodiscard]] std::uint32_t address() const { return address_; }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  void write(std::uint32_t offset, std::span<const std::byte> bytes) const;
  void write(std::uint32_t offset, std::span<const std::uint32_t> words) const { write(offset, std::as_bytes(words)); }

 private:
  friend class Heap;
  void swap(Pages& other) noexcept;

  Heap* heap_ = nullptr;
  std::uint32_t address_ = 0, size_ = 0;
  std::uint64_t batch_ = 0;  // The queue's, when they were taken.
};

/// One buffer of 32-bit words that is lent out in pages. It doubles as it fills, up to a limit.
class Heap {
 public:
  Heap(Queue& queue, std::size_t byte_limit);
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;

  /// Nothing if they do not fit. The buffer may be replaced, but addresses stay.
  [[nodiscard]] std::optional<Pages> take(std::size_t words);
  [[nodiscard]] const Buffer& buffer() const { return buffer_; }
  [[nodiscard]] std::size_t limit_words() const { return limit_; }
  [[nodiscard]] std::size_t used_words() const { return used_; }

 private:
  friend class Pages;
  bool grow(std::size_t words);
  void give_back(const Pages& pages);
  void add_gap(std::uint32_t address, std::uint32_t size);
  void remove_gap(std::uint32_t address, std::uint32_t size);

  Queue& queue_;
  Buffer buffer_;
  std::size_t limit_, used_ = 0;
  std::map<std::uint32_t, std::uint32_t> gaps_;                     // Sizes by address.
  std::set<std::pair<std::uint32_t, std::uint32_t>> gaps_by_size_;  // Sizes and addresses.
};

}  // namespace brickyard::preview
