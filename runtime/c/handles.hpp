#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <typeinfo>

#include "runtime/c/boundary.hpp"

namespace brickyard::c {

/// What a handle stands for. The table of these is the library's only global.
class Object {
 public:
  virtual ~Object() = default;

  /// How many calls read it, or -1 while one changes it.
  std::atomic<int> users = 0;
};

enum class Access : std::uint8_t { read, change };

/// The id holds a slot of the table, and that slot's generation.
[[nodiscard]] std::uint64_t enrol(std::unique_ptr<Object> object);
/// Refuses an id that is stale or of another type, and an access that clashes with one in progress.
[[nodiscard]] Object& acquire(std::uint64_t id, const std::type_info& type, Access access);
/// Destroys the object, and makes its id stale.
void retire(std::uint64_t id, const std::type_info& type);

/// One call's hold on an object. A const `T` is read, and any other is changed.
template <class T>
class Held {
 public:
  explicit Held(typename T::Handle handle) : object_(acquire(handle.id, typeid(T), access)) {}
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;
  ~Held() { object_.users += access == Access::read ? -1 : 1; }

  T& operator*() const { return static_cast<T&>(object_); }
  T* operator->() const { return &**this; }

 private:
  static constexpr Access access = std::is_const_v<T> ? Access::read : Access::change;

  Object& object_;
};

template <class T>
by_status destroy(typename T::Handle handle) {
  return guarded([&] { retire(handle.id, typeid(T)); });
}

}  // namespace brickyard::c
