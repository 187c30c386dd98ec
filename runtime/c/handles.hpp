#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "runtime/c/boundary.hpp"

namespace brickyard::c {

/// What a handle stands for. The table of these is the library's only global.
class Object {
 public:
  virtual ~Object() = default;
};

enum class HandleKind : std::uint8_t { world, state, mesher, character };
enum class Access : std::uint8_t { read, change };

/// One call's hold on an object. Taking it waits for nothing, and calls on different objects share no lock.
class Hold {
 public:
  /// Refuses an id that is stale or of another kind, and an access that clashes with one in progress.
  Hold(std::uint64_t id, HandleKind kind, Access access);
  Hold(const Hold&) = delete;
  Hold& operator=(const Hold&) = delete;
  ~Hold() { *word_ -= share_; }

  [[nodiscard]] Object& object() const { return *object_; }

 private:
  Object* object_;
  std::atomic<std::uint64_t>* word_;
  std::uint64_t share_;
};

/// The id holds a slot of the table, that slot's generation, and the kind.
[[nodiscard]] std::uint64_t enrol(std::unique_ptr<Object> object, HandleKind kind);
/// Destroys the object, and makes its id stale.
void retire(std::uint64_t id, HandleKind kind);

/// A const `T` is read, and any other is changed.
template <class T>
class Held {
 public:
  explicit Held(typename T::Handle handle)
      : hold_(handle.id, T::kind, std::is_const_v<T> ? Access::read : Access::change) {}

  T& operator*() const { return static_cast<T&>(hold_.object()); }
  T* operator->() const { return &**this; }

 private:
  Hold hold_;
};

template <class T>
typename T::Handle enrol(std::unique_ptr<T> object) {
  return {enrol(std::move(object), T::kind)};
}

}  // namespace brickyard::c
