#include "runtime/c/handles.hpp"

#include <mutex>
#include <vector>

namespace brickyard::c {
namespace {

struct HandleTable {
  struct Slot {
    std::unique_ptr<Object> object;
    std::uint64_t generation = 0;
  };
  static constexpr int slot_bits = 20;

  static std::size_t slot_of(std::uint64_t id) { return id & ((1 << slot_bits) - 1); }

  std::mutex mutex;
  std::vector<Slot> slots;
  std::vector<std::size_t> vacant;
};

/// It is never destroyed, so a host's own globals may hold handles.
HandleTable& handle_table() {
  static auto& table = *new HandleTable;
  return table;
}

}  // namespace

std::uint64_t enrol(std::unique_ptr<Object> object) {
  HandleTable& table = handle_table();
  const std::lock_guard lock(table.mutex);
  if (table.vacant.empty()) {
    require(table.slots.size() < 1 << HandleTable::slot_bits, "too many handles are alive");
    table.slots.emplace_back();
    table.vacant.push_back(table.slots.size() - 1);
  }
  const std::size_t index = table.vacant.back();
  table.vacant.pop_back();
  HandleTable::Slot& slot = table.slots[index];
  slot.object = std::move(object);
  return ++slot.generation << HandleTable::slot_bits | index;
}

Object& acquire(std::uint64_t id, const std::type_info& type, Access access) {
  HandleTable& table = handle_table();
  const std::lock_guard lock(table.mutex);
  const std::size_t index = HandleTable::slot_of(id);
  const bool current = index < table.slots.size() && table.slots[index].generation == id >> HandleTable::slot_bits;
  Object* object = current ? table.slots[index].object.get() : nullptr;
  if (!object || typeid(*object) != type) refuse(BY_BAD_HANDLE, "a handle is zero, destroyed or of another kind");
  if (object->users < 0) refuse(BY_WRONG_PHASE, "another call is changing what the handle stands for");
  if (access == Access::change && object->users > 0) {
    refuse(BY_WRONG_PHASE, "another call is reading what this one would change");
  }
  object->users += access == Access::read ? 1 : -1;
  return *object;
}

void retire(std::uint64_t id, const std::type_info& type) {
  static_cast<void>(acquire(id, type, Access::change));
  std::unique_ptr<Object> object;  // It dies after the lock, since a world waits for its tasks.
  HandleTable& table = handle_table();
  const std::lock_guard lock(table.mutex);
  object = std::move(table.slots[HandleTable::slot_of(id)].object);
  table.vacant.push_back(HandleTable::slot_of(id));
}

}  // namespace brickyard::c
