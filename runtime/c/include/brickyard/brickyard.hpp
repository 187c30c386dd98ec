// Owners for the handles of brickyard.h, in C++17. An owner converts to its handle, so every C call takes it:
//
//     by::World world;
//     by::check(by_world_create(&def, world.put()));
//     by::check(by_world_update(world, 0.001, &events));
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#ifdef __cpp_exceptions
#include <stdexcept>
#endif

#include "brickyard.h"

namespace by {

/// No other call may be using the handle when its owner destroys it.
template <class Handle, by_status (*Destroy)(Handle)>
class Owner {
 public:
  Owner() = default;
  explicit Owner(Handle handle) : handle_(handle) {}
  Owner(Owner&& other) noexcept : handle_(other.release()) {}
  Owner& operator=(Owner other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Owner() { reset(); }

  operator Handle() const { return handle_; }
  explicit operator bool() const { return handle_.id != 0; }
  /// Destroys what it has, and gives the place for a call to create another. To keep the old one if that call fails,
  /// create into a second owner, and assign it.
  [[nodiscard]] Handle* put() {
    reset();
    return &handle_;
  }
  [[nodiscard]] Handle release() { return std::exchange(handle_, Handle{}); }
  /// It keeps a handle that another call is using, and gives BY_IN_USE.
  by_status reset() {
    const by_status status = *this ? Destroy(handle_) : BY_OK;
    if (status != BY_IN_USE) handle_ = {};
    return status;
  }

 private:
  Handle handle_{};
};

using World = Owner<by_world, by_world_destroy>;
using State = Owner<by_state, by_state_destroy>;
using Mesher = Owner<by_mesher, by_mesher_destroy>;
using Character = Owner<by_character, by_character_destroy>;

/// A struct that starts with `size`, with every default.
template <class Def>
[[nodiscard]] Def defaults() {
  Def def{};
  def.size = sizeof def;
  return def;
}

using Bytes = std::vector<std::uint8_t>;

/// A by_write_fn whose context is a `Bytes`.
inline bool append(void* context, const void* bytes, std::uint64_t length) {
  const auto* first = static_cast<const std::uint8_t*>(bytes);
  auto& all = *static_cast<Bytes*>(context);
  all.insert(all.end(), first, first + length);
  return true;
}

#ifdef __cpp_exceptions
struct Error : std::runtime_error {
  explicit Error(by_status failure) : std::runtime_error(by_last_error()), status(failure) {}
  by_status status;
};

inline void check(by_status status) {
  if (status != BY_OK) throw Error(status);
}
#endif

}  // namespace by
