#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <brickyard/brickyard.h>

#include "formats/io/result.hpp"

/// What lies behind the C interface. Here alone a failure is thrown, and `guarded` turns it into a status.
namespace brickyard::c {

struct Refusal {
  by_status status = BY_BAD_INPUT;
  std::string message;
};

[[noreturn]] void refuse(by_status status, std::string_view message);
[[nodiscard]] by_status status_of(Fault fault);
/// The status of the exception in flight, whose message becomes the thread's last error.
[[nodiscard]] by_status status_of_exception() noexcept;

template <class Work>
by_status guarded(Work&& work) noexcept {
  try {
    work();
    return BY_OK;
  } catch (...) {
    return status_of_exception();
  }
}

inline void require(bool holds, const char* otherwise) {
  if (!holds) refuse(BY_BAD_INPUT, otherwise);
}

template <class T>
T value_of(Result<T> result) {
  if (!result) refuse(status_of(result.error().fault), result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

template <class T>
T& needed(T* pointer) {
  require(pointer != nullptr, "a pointer is null");
  return *pointer;
}

template <class T>
std::span<T> items(T* first, std::uint64_t count) {
  require(first || count == 0, "an array is null");
  return {first, static_cast<std::size_t>(count)};
}

/// A struct that starts with its size. None has grown yet, so there is only one right size.
template <class Def>
const Def& sized(const Def* def) {
  require(needed(def).size == sizeof(Def), "a struct's `size` is not its sizeof, or is of a later version");
  return *def;
}

/// Fills the caller's array as far as it goes, and counts all.
template <class Item>
class Listing {
 public:
  Listing(Item* first, std::uint32_t capacity, std::uint32_t* count)
      : room_(items(first, capacity)), count_(needed(count) = 0) {}

  /// Null once the array is full.
  Item* next() { return count_++ < room_.size() ? &room_[count_ - 1] : nullptr; }
  void add(const Item& item) {
    if (Item* place = next()) *place = item;
  }

 private:
  std::span<Item> room_;
  std::uint32_t& count_;
};

[[nodiscard]] std::uint32_t count_of(const auto& list) { return static_cast<std::uint32_t>(list.size()); }

}  // namespace brickyard::c
