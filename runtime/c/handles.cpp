#include "runtime/c/handles.hpp"

#include <array>
#include <mutex>

namespace brickyard::c {
namespace {

// An id is, from the top, a generation, a kind and the index of a slot.
constexpr int index_bits = 20, kind_bits = 4, page_slots = 1 << 10;
constexpr std::uint64_t index_mask = (1 << index_bits) - 1;

/// It fills a cache line, so that calls on different objects do not slow each other.
struct alignas(64) HandleSlot {
  /// The id, with the number of readers in place of the index: all ones for a change. Zero while it is vacant.
  std::atomic<std::uint64_t> word = 0;
  Object* object = nullptr;
  std::uint64_t generation = 0;
  std::uint64_t next_vacant = 0;
};

/// Slots never move and are never freed, so a stale id is safe to look up, and a host's globals may hold handles.
struct HandleTable {
  std::array<std::atomic<HandleSlot*>, (index_mask + 1) / page_slots> pages{};
  std::mutex mutex;  // Of enrolling and retiring.
  std::uint64_t used = 0, vacancies = 0, first_vacant = 0;
};

HandleTable& handle_table() {
  static auto& table = *new HandleTable;
  return table;
}

/// Null past those that were made.
HandleSlot* find_slot(std::uint64_t id) {
  HandleSlot* page = handle_table().pages[(id & index_mask) / page_slots];
  return page ? page + id % page_slots : nullptr;
}

[[noreturn]] void refuse_handle(by_status status, HandleKind kind, const char* complaint) {
  constexpr std::array names = {"the world ", "the state ", "the mesher ", "the character "};
  refuse(status, std::string(names[static_cast<std::size_t>(kind)]) + complaint);
}

std::uint64_t share_of(Access access) { return access == Access::read ? 1 : index_mask; }

HandleSlot& acquire(std::uint64_t id, HandleKind kind, Access access) {
  HandleSlot* slot = find_slot(id);
  const bool of_kind = static_cast<HandleKind>(id >> index_bits & ((1 << kind_bits) - 1)) == kind;
  for (std::uint64_t word = slot && of_kind ? slot->word.load() : 0;;) {
    if (word == 0 || word >> index_bits != id >> index_bits)
      refuse_handle(BY_BAD_HANDLE, kind, "is zero, destroyed or a handle of another kind");
    const std::uint64_t readers = word & index_mask;
    if (readers == index_mask) refuse_handle(BY_IN_USE, kind, "is being changed by another call");
    if (access == Access::change && readers > 0) refuse_handle(BY_IN_USE, kind, "is being read by another call");
    if (slot->word.compare_exchange_weak(word, word + share_of(access))) return *slot;
  }
}

}  // namespace

Hold::Hold(std::uint64_t id, HandleKind kind, Access access) : share_(share_of(access)) {
  HandleSlot& slot = acquire(id, kind, access);
  object_ = slot.object;
  word_ = &slot.word;
}

std::uint64_t enrol(std::unique_ptr<Object> object, HandleKind kind) {
  HandleTable& table = handle_table();
  const std::lock_guard lock(table.mutex);
  std::uint64_t index = table.first_vacant;
  if (table.vacancies > 0) {
    --table.vacancies;
    table.first_vacant = find_slot(index)->next_vacant;
  } else {
    if (table.used > index_mask) refuse(BY_BAD_INPUT, "the handles that are alive are past the limit of 1,048,576");
    if (table.used % page_slots == 0) table.pages[table.used / page_slots] = new HandleSlot[page_slots];
    index = table.used++;
  }
  HandleSlot& slot = *find_slot(index);
  slot.object = object.release();
  return (slot.word = (++slot.generation << kind_bits | static_cast<std::uint64_t>(kind)) << index_bits) | index;
}

void retire(std::uint64_t id, HandleKind kind) {
  HandleSlot& slot = acquire(id, kind, Access::change);
  const std::unique_ptr<Object> object(slot.object);  // It dies after the lock, since a world waits for its tasks.
  HandleTable& table = handle_table();
  const std::lock_guard lock(table.mutex);
  slot.word = 0;
  slot.next_vacant = std::exchange(table.first_vacant, id & index_mask);
  ++table.vacancies;
}

}  // namespace brickyard::c
