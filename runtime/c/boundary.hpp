#pragma once

#include <algorithm>
#include <bit>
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
[[noreturn]] void refuse_argument(const char* name, const char* complaint);
/// `of_input` tells what it means, for the call at hand, that its input is unusable.
[[nodiscard]] by_status status_of(Fault fault, by_status of_input = BY_BAD_INPUT);
/// The status of the exception in flight, whose message becomes the thread's last error.
[[nodiscard]] by_status status_of_exception(const char* call) noexcept;

template <class Work>
by_status guarded(Work&& work, const char* call = __builtin_FUNCTION()) noexcept {
  try {
    work();
    return BY_OK;
  } catch (...) {
    return status_of_exception(call);
  }
}

inline void require(bool holds, const char* name, const char* otherwise) {
  if (!holds) refuse_argument(name, otherwise);
}

template <class T>
T value_of(Result<T> result, by_status of_input = BY_BAD_INPUT) {
  if (!result) refuse(status_of(result.error().fault, of_input), result.error().message);
  if constexpr (!std::is_void_v<T>) return *std::move(result);
}

template <class T>
T& needed(T* pointer, const char* name) {
  require(pointer != nullptr, name, "is null");
  return *pointer;
}

template <class T>
std::span<T> items(T* first, std::uint64_t count, const char* name) {
  require(first || count == 0, name, "is null");
  return {first, static_cast<std::size_t>(count)};
}

/// C lets an enum hold any number, and C++ may not read such a one as an enum.
template <class Enum>
std::uint32_t number_in(const Enum& field) {
  return std::bit_cast<std::uint32_t>(field);
}

/// Were other values let through, no later version could give the field a meaning.
void check_reserved(const auto& given, const char* name) {
  const auto is_zero = [](std::byte byte) { return byte == std::byte{}; };
  require(std::ranges::all_of(std::as_bytes(std::span(&given.reserved, 1)), is_zero), name,
          "has a `reserved` that is not zero, or needs a later library");
}

/// No struct has grown yet, so there is only one right size.
void check_size(std::uint32_t size, std::size_t known, const char* name);

/// A struct that starts with its size.
template <class Def>
const Def& sized(const Def* def, const char* name) {
  check_size(needed(def, name).size, sizeof(Def), name);
  if constexpr (requires { def->reserved; }) check_reserved(*def, name);
  return *def;
}

/// Fills the caller's array as far as it goes, and counts all.
template <class Item>
class Listing {
 public:
  Listing(Item* first, std::uint32_t capacity, std::uint32_t* count, const char* name)
      : room_(items(first, capacity, name)), count_(needed(count, "count") = 0) {}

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
