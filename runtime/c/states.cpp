#include "runtime/c/hooks.hpp"
#include "runtime/c/objects.hpp"
#include "runtime/c/values.hpp"
#include "runtime/replication/repair.hpp"
#include "runtime/save/save.hpp"

namespace brickyard::c {

extern "C" {

BY_API by_status by_state_create(by_world world, by_state* state) {
  return guarded([&] {
    by_state& made = needed(state, "state");
    const Held<const WorldObject> own(world);
    auto object = std::make_unique<StateObject>(*own->world.state());
    object->state.motions = own->motions;
    made = enrol(std::move(object));
  });
}

BY_API by_status by_state_destroy(by_state state) {
  return guarded([&] { retire(state.id, StateObject::kind); });
}

BY_API by_status by_state_get_info(by_state state, by_state_info* info) {
  return guarded([&] {
    const Held<const StateObject> own(state);
    needed(info, "info") = {own->state.commands, own->state.ledger.voxels(), replica_hash(own->state)};
  });
}

BY_API by_status by_state_save(by_state state, const char* path) {
  return guarded([&] { value_of(write_save(Held<const StateObject>(state)->state, path_of(path))); });
}

BY_API by_status by_state_write(by_state state, by_write_fn* write, void* context) {
  return guarded([&] {
    HookSink sink(write, context);
    value_of(write_save(Held<const StateObject>(state)->state, sink));
  });
}

BY_API by_status by_state_write_digest(by_state state, by_write_fn* write, void* context) {
  return guarded([&] {
    const Bytes digest = StateDigest::of(Held<const StateObject>(state)->state).encode();
    value_of(HookSink(write, context).write(digest));
  });
}

BY_API by_status by_state_write_repair(by_state state, const void* digest, uint64_t length, by_write_fn* write,
                                       void* context) {
  return guarded([&] {
    const Held<const StateObject> own(state);
    const StateDigest other = value_of(StateDigest::decode(from_c(digest, length, "digest")), BY_INCOMPATIBLE);
    const Divergence divergence = value_of(find_divergence(StateDigest::of(own->state), other), BY_INCOMPATIBLE);
    value_of(HookSink(write, context).write(value_of(write_repair(own->state, divergence))));
  });
}

BY_API by_status by_world_repair(by_world world, const void* repair, uint64_t length) {
  return guarded([&] {
    const Held<WorldObject> own(world);
    if (own->world.changing()) refuse(BY_BUSY, "commands or a repair have yet to be applied");
    value_of(apply_repair(own->world, from_c(repair, length, "repair")), BY_INCOMPATIBLE);
  });
}

}  // extern "C"
}  // namespace brickyard::c
